// The dialogs for saving and for a link.

import type { Dialog } from "./dialog";
import { button, html, row, type Child } from "./dom";
import type { Format, Send, SharedLink } from "./engine/messages";
import { copy } from "./files";
import { paragraph } from "./message";

function formatChoices(dialog: Dialog, formats: Format[], save: (format: number) => void): HTMLElement {
  const choice = ({ name, extension }: Format, at: number) =>
    dialog.choice([html("b", {}, `.${extension}`), ` ${name}`], () => save(at));
  return html("div", { class: "choices formats" }, ...formats.map(choice));
}

export function openSaving(dialog: Dialog, send: Send, formats: Format[], pages: Format[]): void {
  dialog.open(
    "Save and share",
    row(
      dialog.choice("Make a link to the program", () => send({ kind: "link", address: location.href }), {
        class: "primary",
      }),
    ),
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
export function offerText(dialog: Dialog, title: string, text: string, advice: string, ...more: Child[]): void {
  const field = html("textarea", { rows: 5, readonly: "", "aria-label": title }, text);
  const result = html("span", { role: "status" });
  const copyIt = () => {
    field.select();
    void copy(text).then((isCopied) => (result.textContent = isCopied ? "Copied." : "Copy the selected text by hand."));
  };
  dialog.open(title, paragraph(advice), field, row(button("Copy", copyIt, { class: "primary" }), result), ...more);
  field.select();
}

export function offerLink(dialog: Dialog, { address, advice, source }: SharedLink): void {
  const contents = html("pre", { class: "contents", tabindex: 0, role: "group", "aria-label": "Contents" }, source);
  offerText(dialog, "Link", address, advice, html("h3", {}, "All that the link holds"), contents);
}
