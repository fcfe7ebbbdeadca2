// The browser's storage. What is stored, and under which key, is decided in Rust (`desk/shelf.rs`, `desk/record.rs`).

const ITEM = "hp67.item.";
/** A tab's own state is in its session storage. Local storage has the last of any tab, for a new one to start from. */
const STATE = "hp67.state";

export class Store {
  /** Items that are not stored yet, each with the key that it replaces. */
  private readonly waiting = new Map<string, { value: string; replaces?: string }>();
  private record?: string;

  /** `warn` gets what is wrong, or an empty text once all is stored again. */
  constructor(private readonly warn: (text: string) => void) {}

  get hasUnstoredItems(): boolean {
    return this.waiting.size > 0;
  }

  read(): { record: string | undefined; stored: [string, string][] } {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(ITEM));
      this.record = sessionStorage.getItem(STATE) ?? localStorage.getItem(STATE) ?? undefined;
      return { record: this.record, stored: keys.map((key) => [key, localStorage.getItem(key) ?? ""]) };
    } catch {
      // The first write will fail too, and say why.
      return { record: undefined, stored: [] };
    }
  }

  onOtherTab(changed: (key: string, value: string | undefined) => void): void {
    addEventListener("storage", ({ key, newValue }) => {
      if (key?.startsWith(ITEM)) changed(key, newValue ?? undefined);
    });
  }

  put(key: string, value: string, replaces?: string): void {
    const unstored = this.waiting.get(replaces ?? "");
    this.waiting.delete(replaces ?? "");
    this.waiting.set(key, { value, replaces: unstored ? unstored.replaces : replaces });
  }

  remove(key: string): void {
    const stored = this.waiting.get(key)?.replaces ?? key;
    this.waiting.delete(key);
    this.attempt(() => localStorage.removeItem(stored));
  }

  /** Writes all that waits. The state comes last, since it names items, and may replace one that is being rescued. */
  flush(record: string | undefined): void {
    if (record === undefined && !this.hasUnstoredItems) return;
    const faults = [...this.waiting].map(([key, { value, replaces }]) =>
      this.attempt(() => {
        localStorage.setItem(key, value);
        if (replaces !== undefined && replaces !== key) localStorage.removeItem(replaces);
        this.waiting.delete(key);
      }),
    );
    if (record !== undefined) {
      faults.push(
        this.attempt(() => {
          sessionStorage.setItem(STATE, record);
          if (record !== this.record && !this.hasUnstoredItems) localStorage.setItem(STATE, record);
          if (!this.hasUnstoredItems) this.record = record;
        }),
      );
    }
    this.warn(faults.find(Boolean) ?? "");
  }

  private attempt(write: () => void): string {
    try {
      write();
      return "";
    } catch (error) {
      return error instanceof DOMException && error.name === "QuotaExceededError"
        ? "The browser’s storage is full, so your latest work is not kept. Save it as a file, or delete something under Programs."
        : "The browser blocks storage for this page, so nothing is kept when you leave. Save your work as a file.";
    }
  }
}
