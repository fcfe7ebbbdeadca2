// One key over a range of numbers, as a curve and a table.

import { button, html, row, setChildren, type Child } from "../dom";
import type { Send, TableAnswer, TableMenus, TableOrder } from "../engine/messages";
import { startEngine, type Engine } from "../engine/start";
import { download } from "../files";
import { paragraph } from "../message";

const field = (value: string) => html("input", { value, spellcheck: "false", autocapitalize: "off" });
const labelled = (label: string, control: HTMLElement) => html("label", {}, html("span", {}, label), control);

export class TableTab {
  private readonly key = html("select");
  private readonly keys = field("");
  private readonly result = html("select");
  private readonly range = { from: field("0"), to: field("90"), step: field("1") };
  private readonly count = html("input", { type: "checkbox" });
  private readonly status = html("div", { role: "status" });
  private readonly output = html("div");
  private readonly progress = html("progress", { "aria-label": "Progress", max: 1 });
  readonly element: HTMLElement;
  private engine?: Engine;
  private menus = "";

  constructor(private readonly send: Send) {
    this.key.addEventListener("change", () => (this.keys.value = this.key.value));
    // The menu shows nothing while the line is none of its own.
    this.keys.addEventListener("input", () => (this.key.value = this.keys.value));
    const fields = html(
      "div",
      { class: "fields" },
      labelled("Key", this.key),
      labelled("As keys", this.keys),
      labelled("Result", this.result),
      labelled("From", this.range.from),
      labelled("To", this.range.to),
      labelled("In steps of", this.range.step),
    );
    fields.addEventListener("keydown", ({ key, target }) => {
      if (key === "Enter" && target instanceof HTMLInputElement) this.ask();
    });
    this.element = html(
      "div",
      { class: "table" },
      html("p", {}, "Each x is keyed into a copy of the calculator as it stands now, with its registers and modes."),
      fields,
      row(
        button("Tabulate", () => this.ask(), { class: "primary" }),
        html("label", { class: "check" }, this.count, "Count equal results"),
      ),
      this.status,
      this.output,
    );
  }

  /** What the user has chosen stays for as long as the program has the same keys. */
  showMenus(menus: TableMenus): void {
    if (this.menus === JSON.stringify(menus)) return;
    this.menus = JSON.stringify(menus);
    setChildren(this.key, ...menus.keys.map(([label, value]) => html("option", { value }, label)));
    setChildren(this.result, ...menus.results.map((name) => html("option", {}, name)));
    this.keys.value = this.key.value;
  }

  tabulate(tableOrder: TableOrder): void {
    this.progress.removeAttribute("value");
    const cancel = button("Cancel", () => this.clear(html("p", {}, "Cancelled.")));
    this.clear(row("Working…", this.progress, cancel));
    this.engine = startEngine((message) => {
      if ("share" in message) this.progress.value = message.share;
      else if ("table" in message) this.show(message.table);
      else if ("failure" in message) this.show({ kind: "refused", text: message.failure });
    });
    this.engine.post({ tableOrder });
  }

  private ask(): void {
    const { from, to, step } = this.range;
    const range = { from: from.value, to: to.value, step: step.value };
    const form = { keys: this.keys.value, result: this.result.value, count: this.count.checked, ...range };
    this.send({ kind: "tabulate", form });
  }

  private clear(...status: Child[]): void {
    this.engine?.end();
    setChildren(this.status, ...status);
    setChildren(this.output);
  }

  private show(answer: TableAnswer): void {
    if (answer.kind === "refused") {
      this.clear(paragraph(answer.text, "failed"));
      return;
    }
    this.clear(...answer.notes.map((note) => paragraph(note, "aside")));
    const src = `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(answer.picture.bytes))}`;
    setChildren(
      this.output,
      html("img", { src, alt: "A plot of the numbers below" }),
      row(
        button("Save the picture", () => download(answer.picture)),
        button("Save the numbers", () => download(answer.csv)),
      ),
      html("pre", { tabindex: 0, role: "group", "aria-label": "Numbers" }, answer.numbers),
    );
  }
}
