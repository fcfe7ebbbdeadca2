import { html, takesText } from "./dom";
import type { File as Contents, Send } from "./engine/messages";

/** One byte more than the limit is enough for a file to be refused by name. */
const MOST_READ = (4 << 20) + 1;

/** Takes files that are chosen, dropped or pasted, and pasted text. Returns the function that lets the user choose. */
export function acceptFiles(send: Send): () => void {
  async function open(chosen: FileList): Promise<void> {
    const [files, unreadable]: [Contents[], string[]] = [[], []];
    for (const file of [...chosen]) {
      try {
        files.push({ name: file.name, bytes: new Uint8Array(await file.slice(0, MOST_READ).arrayBuffer()) });
      } catch {
        unreadable.push(file.name);
      }
    }
    send({ kind: "open", files, unreadable });
  }

  const chooser = html("input", { type: "file", multiple: "", hidden: "" });
  document.body.append(chooser);
  chooser.addEventListener("change", () => {
    if (chooser.files) void open(chooser.files);
    chooser.value = "";
  });

  // These capture, or the editor would take a dropped file for text to insert.
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") void open(event.dataTransfer.files);
    };
    addEventListener(type, listener, { capture: true });
  }
  addEventListener("paste", (event) => {
    if (takesText(event.target) || !event.clipboardData) return;
    const text = event.clipboardData.getData("text/plain");
    if (text) send({ kind: "paste", text });
    else void open(event.clipboardData.files);
  });
  return () => chooser.click();
}

export function download(files: Contents[]): void {
  files.forEach(({ name, bytes }, index) => {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    // Some browsers drop a download that follows another at once.
    setTimeout(() => html("a", { href, download: name }).click(), index * 300);
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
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
