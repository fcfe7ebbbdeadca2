// What lies beside the calculator: a welcome or the program's instructions, and the paper.

import { button, html, row, setChildren, setText, type Child } from "./dom";
import type { ProgramView, Send } from "./engine/messages";

/** Joins a paragraph's lines, so that it fits any width. What is set out in columns stays as it is. */
function paragraphs(text: string): Child[] {
  const withKeys = (words: string) => words.split("`").map((part, at) => (at % 2 ? html("kbd", {}, part) : part));
  return text.split(/\n\s*\n/).flatMap((block): Child[] => {
    if (/\S {2,}\S.* {2,}\S/.test(block)) return [html("pre", { tabindex: 0 }, block)];
    return block
      .split(/\n(?=\s*(?:\d+\.|-) )/)
      .map((item) => html("p", /^\s*\d+\. /.test(item) ? { class: "item" } : {}, ...withKeys(item)));
  });
}

export class Instructions {
  readonly element = html("section", { class: "panel instructions", "aria-label": "Instructions" });

  constructor(private readonly welcome: Child[]) {}

  show({ name, instructions, steps }: ProgramView): void {
    if (steps.length === 0) setChildren(this.element, ...this.welcome);
    else {
      const text =
        instructions ||
        "It came without instructions. A program usually starts with one of the keys A to E, or with R/S.";
      setChildren(this.element, html("h2", {}, name), ...paragraphs(text));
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
