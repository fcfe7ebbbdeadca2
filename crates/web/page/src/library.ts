// The dialog of programs: built in, the user's own, pasted or opened.

import type { Dialog } from "./dialog";
import { button, html, row, setChildren } from "./dom";
import type { Entry, EntryKind, Format, Send } from "./engine/messages";
import { formatChoices } from "./sharing";

const SECTIONS: [string, EntryKind[]][] = [
  ["Your programs", ["program"]],
  ["Your data cards", ["data"]],
  ["Your transcripts", ["transcript"]],
  ["Unreadable", ["unreadable"]],
  ["Built in", ["builtIn"]],
];

const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export class Library {
  dataFormats: Format[] = [];
  /** Says if the browser may clear what is kept. */
  readonly caution = html("p", { class: "aside" });
  private readonly lists = html("div");

  constructor(
    private readonly dialog: Dialog,
    private readonly send: Send,
    private readonly chooseFiles: () => void,
  ) {}

  open(): void {
    const ways = row(
      button("Paste a listing", () => this.openPaste()),
      this.dialog.choice("Open files", this.chooseFiles),
      this.dialog.choice("Write a new one", () => this.send({ kind: "new" })),
    );
    this.dialog.open("Programs", ways, this.caution, this.lists);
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

  show(entries: Entry[]): void {
    const section = ([title, kinds]: [string, EntryKind[]]) => {
      const items = entries.filter(({ kind }) => kinds.includes(kind)).map((entry) => this.item(entry));
      return items.length > 0 ? [html("h3", {}, title), html("ul", { class: "shelf" }, ...items)] : [];
    };
    setChildren(this.lists, ...SECTIONS.flatMap(section));
  }

  private item(entry: Entry): HTMLElement {
    const { id, kind, name, about, saved } = entry;
    const { dialog, send } = this;
    const label = [html("b", {}, name), " ", html("span", {}, saved === undefined ? about : date.format(saved))];
    const named = (verb: string) => ({ "aria-label": `${verb}: ${name}`, class: "quiet" });
    const isProgram = kind === "program" || kind === "builtIn";
    return html(
      "li",
      {},
      kind === "unreadable"
        ? html("div", { class: "entry" }, ...label)
        : dialog.choice(label, () => send({ kind: "take", id }), { class: "entry" }),
      isProgram
        ? dialog.choice("As card", () => send({ kind: "insert", id }), {
            ...named("As card"),
            title: "Through the card reader, as during a PAUSE",
          })
        : button("Save", () => this.save(entry), named("Save")),
      kind !== "builtIn" && button("Delete", () => this.confirmDelete(entry), named("Delete")),
    );
  }

  private save({ id, kind, name }: Entry): void {
    const save = (format: number) => this.send({ kind: "saveItem", id, format });
    if (kind === "data") this.dialog.open(`Save “${name}”`, formatChoices(this.dialog, this.dataFormats, save));
    else save(0);
  }

  private confirmDelete({ id, name }: Entry): void {
    const remove = () => {
      this.send({ kind: "delete", id });
      this.open();
    };
    this.dialog.open(
      `Delete “${name}”?`,
      row(
        button("Keep it", () => this.open()),
        button("Delete", remove, { class: "primary" }),
      ),
    );
  }
}
