// What lies beside the calculator: a welcome or the program's instructions, and the paper.

import { button, html, row, setChildren, setText, type Child } from "./dom";
import type { Passage, ProgramView, Send } from "./engine/messages";
import { columns, message, paragraph } from "./message";

const NO_INSTRUCTIONS =
  "It came without instructions. A program usually starts with one of the keys A to E, or with R/S.";

function passage(part: Passage): HTMLElement {
  switch (part.kind) {
    case "paragraph":
      return paragraph(part.text);
    case "item":
      return paragraph(part.text, "item");
    case "columns":
      return columns(part.text);
    case "table": {
      const cells = (texts: string[]) => html("tr", {}, ...texts.map((text) => html("td", {}, ...message(text))));
      const widest = part.rows.reduce((most, texts) => Math.max(most, texts.length), 1);
      return html("table", { style: `--columns: ${widest}` }, ...part.rows.map(cells));
    }
  }
}

export class Instructions {
  readonly element = html("section", { class: "panel instructions", "aria-label": "Instructions" });

  constructor(private readonly welcome: Child[]) {}

  show({ name, passages, steps }: ProgramView): void {
    if (steps.length === 0) setChildren(this.element, ...this.welcome);
    else {
      const parts = passages.length > 0 ? passages.map(passage) : [paragraph(NO_INSTRUCTIONS)];
      setChildren(this.element, html("h2", {}, name), ...parts);
    }
  }
}

export class Paper {
  private readonly title = html("h2");
  private readonly lines = html("pre", {
    class: "tape",
    tabindex: 0,
    role: "group",
    "aria-label": "Lines, oldest first",
  });
  readonly element: HTMLElement;

  constructor(send: Send) {
    const actions = row(
      button("Copy", () => send({ kind: "copyPaper" })),
      button("Save", () => send({ kind: "savePaper" })),
      button("Tear off", () => send({ kind: "tearPaper" })),
    );
    this.element = html(
      "section",
      { class: "panel paper", "aria-label": "Paper", hidden: "" },
      html("div", {}, this.title, actions),
      this.lines,
    );
  }

  setModel(hasPrinter: boolean): void {
    this.title.textContent = hasPrinter ? "Paper" : "Shown in passing";
  }

  show(paper: string[]): void {
    const { lines } = this;
    const text = paper.join("\n");
    this.element.hidden = paper.length === 0;
    if (text === lines.textContent) return;
    const isAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 30;
    setText(lines, text);
    if (isAtEnd) lines.scrollTop = lines.scrollHeight;
  }
}
