// The dialog of programs: built in, the user's own, pasted or opened.

import type { Dialog } from "./dialog";
import { button, html, row, setChildren, setText } from "./dom";
import type { Advice, Entry, EntryKind, Format, Send, ShelfView, SortOrder } from "./engine/messages";
import { message } from "./message";
import { choiceButton, Status } from "./status";

const SECTIONS: [string, EntryKind[]][] = [
  ["Your programs", ["program"]],
  ["Your data cards", ["data"]],
  ["Your transcripts", ["transcript"]],
  ["Unreadable", ["unreadable"]],
  ["Built in", ["builtIn"]],
];

const ORDERS: [SortOrder, string][] = [
  ["newest", "Newest"],
  ["oldest", "Oldest"],
  ["name", "A to Z"],
];

const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export class Library {
  formats: { program: Format[]; data: Format[] } = { program: [], data: [] };
  /** Says if the browser may clear what is kept. */
  readonly caution = html("p", { class: "aside" });
  private readonly search = html("input", { type: "search", "aria-label": "Search", placeholder: "Search" });
  private readonly order = html(
    "select",
    { "aria-label": "Sort" },
    ...ORDERS.map(([value, label]) => html("option", { value }, label)),
  );
  private readonly status: Status;
  private readonly undo = html("div", { class: "undo" });
  private readonly found = html("p", { class: "aside", role: "status" });
  private readonly saveAll = button("Save all", () => this.send({ kind: "saveAll" }), {
    title: "One zip, which restores all of this in another browser",
  });
  private readonly lists = html("div");
  private shelf?: ShelfView;
  /** An item never changes under its id, so its row is made once. That keeps a search through hundreds quick. */
  private rows = new Map<string, HTMLElement>();

  constructor(
    private readonly dialog: Dialog,
    private readonly send: Send,
    private readonly chooseFiles: () => void,
  ) {
    this.status = new Status(send, () => undefined);
    for (const control of [this.search, this.order]) control.addEventListener("input", () => this.browse());
  }

  get isOpen(): boolean {
    return this.dialog.element.open && this.lists.isConnected;
  }

  open(): void {
    const ways = row(
      button("Paste a listing", () => this.openPaste()),
      this.dialog.choice("Open files", this.chooseFiles),
      this.dialog.choice("Write a new one", () => this.send({ kind: "new" })),
      this.saveAll,
    );
    const tools = html("div", { class: "tools" }, row(this.search, this.order), this.status.element, this.undo);
    this.dialog.open("Programs", html("div", { class: "library" }, ways, this.caution, tools, this.found, this.lists));
    this.search.value = "";
    this.rows.clear();
    this.browse();
    this.draw();
  }

  close(): void {
    if (this.isOpen) this.dialog.close();
  }

  openPaste(): void {
    const text = html("textarea", {
      rows: 12,
      "aria-label": "Listing",
      spellcheck: "false",
      placeholder: "001 *LBL A\n002 x²\n003 RTN",
    });
    this.dialog.open(
      "Paste a listing",
      html("p", {}, "Paste it as it was published: a whole page or a forum post, with names or key codes."),
      text,
      row(this.dialog.choice("Load", () => this.send({ kind: "paste", text: text.value }), { class: "primary" })),
    );
  }

  show(shelf: ShelfView): void {
    this.shelf = shelf;
    if (this.isOpen) this.draw();
  }

  /** The dialog hides the line above the calculator, so it repeats the answer to what was last done. */
  showAdvice(advice: Advice): void {
    this.status.element.hidden = !advice.isAnswer;
    if (advice.isAnswer) this.status.show(advice);
  }

  private browse(): void {
    this.send({ kind: "browse", search: this.search.value, order: this.order.value as SortOrder });
  }

  private draw(): void {
    if (!this.shelf) return;
    const { entries, found, undo, isEmpty } = this.shelf;
    const rowOf = (entry: Entry) => {
      const element = this.rows.get(entry.id) ?? this.item(entry);
      this.rows.set(entry.id, element);
      return element;
    };
    const section = ([title, kinds]: [string, EntryKind[]]) => {
      const items = entries.filter(({ kind }) => kinds.includes(kind)).map(rowOf);
      return items.length > 0 ? [html("h3", {}, title), html("ul", { class: "shelf" }, ...items)] : [];
    };
    const focused = document.activeElement;
    setChildren(this.lists, ...SECTIONS.flatMap(section));
    setChildren(this.undo, undo && choiceButton(undo, this.send));
    setText(this.found, found);
    this.saveAll.hidden = isEmpty;
    // Redrawing takes the focus from a row. That of a deleted one goes to Undo.
    const next = focused?.isConnected ? focused : (this.undo.firstElementChild ?? this.order);
    if (next instanceof HTMLElement && next !== document.activeElement) next.focus({ preventScroll: true });
  }

  private item(entry: Entry): HTMLElement {
    const { id, kind, name, about, saved } = entry;
    const { dialog, send } = this;
    const detail = saved === undefined ? message(about) : [date.format(saved)];
    const label = [html("b", {}, name), " ", html("span", {}, ...detail)];
    const named = (verb: string) => ({ "aria-label": `${verb}: ${name}`, class: "quiet" });
    const isOwn = kind !== "builtIn";
    const more = html("div", { class: "more" });
    const actions = html(
      "div",
      { class: "actions" },
      (kind === "program" || kind === "builtIn") &&
        dialog.choice("As card", () => send({ kind: "insert", id }), {
          ...named("As card"),
          title: "Through the card reader, as during a PAUSE",
        }),
      isOwn && button("Save", () => this.save(entry, more), named("Save")),
      isOwn && kind !== "unreadable" && button("Rename", () => this.rename(entry, more), named("Rename")),
      isOwn && button("Delete", () => send({ kind: "delete", id }), named("Delete")),
    );
    return html(
      "li",
      { class: isOwn ? "own" : "" },
      kind === "unreadable"
        ? html("div", { class: "entry" }, ...label)
        : dialog.choice(label, () => send({ kind: "take", id }), { class: "entry" }),
      actions,
      more,
    );
  }

  /** Any choice of formats unfolds under the row, so that the list keeps its place. */
  private save({ id, kind }: Entry, more: HTMLElement): void {
    const save = (format: number) => {
      setChildren(more);
      this.send({ kind: "saveItem", id, format });
    };
    const choice = ({ name, extension }: Format, at: number) =>
      button([html("b", {}, `.${extension}`), ` ${name}`], () => save(at));
    if (kind !== "program" && kind !== "data") save(0);
    else if (more.querySelector(".formats")) setChildren(more);
    else setChildren(more, html("div", { class: "choices formats" }, ...this.formats[kind].map(choice)));
  }

  private rename({ id, name }: Entry, more: HTMLElement): void {
    const field = html("input", { "aria-label": "New name", value: name, required: "" });
    const cancel = button("Cancel", () => setChildren(more));
    const form = html("form", {}, field, html("button", { class: "primary" }, "OK"), cancel);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      setChildren(more);
      this.send({ kind: "renameItem", id, name: field.value });
    });
    setChildren(more, form);
    field.focus();
    field.select();
  }
}
