// The dialogs for saving and for a link.

import type { Dialog } from "./dialog";
import { button, html, row } from "./dom";
import type { Format, Send } from "./engine/messages";
import { copy } from "./files";

export function formatChoices(dialog: Dialog, formats: Format[], save: (extension: string) => void): HTMLElement {
  const choice = ({ name, extension }: Format) =>
    dialog.choice([html("b", {}, `.${extension}`), ` ${name}`], () => save(extension));
  return html("div", { class: "choices formats" }, ...formats.map(choice));
}

export function openSaving(dialog: Dialog, send: Send, formats: Format[], pages: Format[]): void {
  dialog.open(
    "Save and share",
    row(dialog.choice("Make a link to the program", () => send({ kind: "link" }), { class: "primary" })),
    html("h3", {}, "The program as a file"),
    formatChoices(dialog, formats, (format) => send({ kind: "saveProgram", format })),
    html("h3", {}, "The program as a published page"),
    formatChoices(dialog, pages, (format) => send({ kind: "publish", format })),
    html("h3", {}, "The keys so far, as a test"),
    formatChoices(dialog, [{ name: "with any program and cards that it needs", extension: "transcript" }], () =>
      send({ kind: "saveTranscript" }),
    ),
  );
}

/** Shows a text to copy, by the button or, where the browser forbids that, by hand. */
export function offerText(dialog: Dialog, title: string, text: string, advice: string): void {
  const field = html("textarea", { rows: 5, readonly: "", "aria-label": title }, text);
  const result = html("span", { role: "status" });
  const copyIt = () => {
    field.select();
    void copy(text).then((isCopied) => (result.textContent = isCopied ? "Copied." : "Copy the selected text by hand."));
  };
  dialog.open(title, html("p", {}, advice), field, row(button("Copy", copyIt, { class: "primary" }), result));
  field.select();
}

export function offerLink(dialog: Dialog, fragment: string): void {
  const link = new URL(`#${fragment}`, location.href).href;
  const advice =
    location.protocol === "file:"
      ? "The link holds the whole program. It starts with this file’s place on your disk, so others paste it under “Paste a listing”."
      : "The link holds the whole program, which no server sees.";
  offerText(dialog, "Link", link, advice);
}
