import { html, takesText } from "./dom";
import type { File as Contents, Send } from "./engine/messages";
import { filesInFolders, type Found } from "./folders";

/** One byte more than a limit is enough for a refusal. These are the limits of a file, and of a zip or a whole drop. */
const MOST_BYTES = 4 << 20;
const MOST_DROPPED_BYTES = 256 << 20;
const MOST_FILES = 50_000;

const named = (file: File): Found => [file.name, () => Promise.resolve(file)];

/** Whether what is pasted is meant for the page. In the search of Programs, that is whatever is no search. */
function isForPage(target: EventTarget | null, text: string, isLibraryOpen: boolean): boolean {
  if (!isLibraryOpen) return !takesText(target);
  return !(target instanceof HTMLInputElement) || (target.type === "search" && /^$|\n.|#v\d/.test(text));
}

/** Takes files that are chosen, dropped or pasted, and pasted text. Returns the function that lets the user choose. */
export function acceptFiles(send: Send, isLibraryOpen: () => boolean): () => void {
  async function open(found: AsyncIterable<Found> | Iterable<Found>): Promise<void> {
    const [files, unreadable]: [Contents[], string[]] = [[], []];
    let total = 0;
    for await (const [name, get] of found) {
      const most = /\.zip$/i.test(name) ? MOST_DROPPED_BYTES : MOST_BYTES;
      try {
        const bytes = new Uint8Array(await (await get()).slice(0, most + 1).arrayBuffer());
        files.push({ name, bytes });
        total += bytes.length;
      } catch {
        unreadable.push(name);
      }
      if (total > MOST_DROPPED_BYTES || files.length > MOST_FILES) break;
    }
    send({ kind: "open", files, unreadable });
  }

  const chooser = html("input", { type: "file", multiple: "", hidden: "" });
  document.body.append(chooser);
  chooser.addEventListener("change", () => {
    if (chooser.files) void open([...chooser.files].map(named));
    chooser.value = "";
  });

  // These capture, or the editor would take a dropped file for text to insert.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void open(filesInFolders(event.dataTransfer) ?? [...event.dataTransfer.files].map(named));
    };
    addEventListener(type, listener, { capture: true });
  }
  addEventListener("paste", (event) => {
    if (!event.clipboardData) return;
    const text = event.clipboardData.getData("text/plain");
    if (!isForPage(event.target, text, isLibraryOpen())) return;
    event.preventDefault();
    if (text) send({ kind: "paste", text });
    else if (event.clipboardData.files.length > 0) void open([...event.clipboardData.files].map(named));
  });
  return () => chooser.click();
}

export function download({ name, bytes }: Contents): void {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Says whether it worked, which it does not on a page from plain HTTP. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
