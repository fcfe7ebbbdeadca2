import { button, html, setChildren, type Child } from "./dom";
import type { Question, Send } from "./engine/messages";
import { message, paragraph, setMessage } from "./message";

/** One modal dialog at a time. */
export class Dialog {
  private readonly title = html("h2", { id: "dialog-title" });
  private readonly body = html("div", { class: "body" });
  readonly element = html(
    "dialog",
    { "aria-labelledby": "dialog-title" },
    html(
      "div",
      { class: "heading" },
      this.title,
      button("Close", () => this.close()),
    ),
    this.body,
  );

  constructor() {
    // Only the backdrop is the dialog itself, since its children fill it.
    this.element.addEventListener("mousedown", ({ target }) => {
      if (target === this.element) this.close();
    });
  }

  open(title: string, ...content: Child[]): void {
    setMessage(this.title, title);
    setChildren(this.body, ...content);
    if (!this.element.open) this.element.showModal();
    this.body.scrollTop = 0;
    this.body.querySelector<HTMLElement>("textarea, input, button")?.focus();
  }

  close(): void {
    this.element.close();
  }

  /** A button that closes the dialog, and then acts. */
  choice(label: Child | Child[], action: () => void, attributes: Record<string, string> = {}): HTMLButtonElement {
    const choose = () => {
      this.close();
      action();
    };
    return button(label, choose, attributes);
  }

  ask({ text, note, answers }: Question, send: Send): void {
    this.open(
      text,
      note && paragraph(note, "note"),
      html(
        "div",
        { class: "choices" },
        ...answers.map(({ label, request }) => this.choice(message(label), () => send(request))),
      ),
    );
  }
}
