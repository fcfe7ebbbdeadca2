// The line above the calculator: what the calculator itself does not show, and what to do next.

import { button, html, setChildren } from "./dom";
import type { Advice, Choice, Send } from "./engine/messages";
import { message, plainMessage, setMessage } from "./message";

export function choiceButton({ label, request, isPrimary }: Choice, send: Send): HTMLButtonElement {
  return button(message(label), () => send(request), isPrimary ? { class: "primary" } : {});
}

export class Status {
  private readonly words = html("div", { class: "words", role: "status" });
  private readonly actions = html("div", { class: "actions" });
  readonly element = html("div", { class: "status" }, this.words, this.actions);
  private shown = "";

  constructor(
    private readonly send: Send,
    private readonly showInstructions: () => void,
  ) {}

  show({ text, isError, choices, offersInstructions }: Advice): void {
    const isNewError = isError && plainMessage(text) !== this.words.textContent;
    setMessage(this.words, text);
    this.element.classList.toggle("error", isError);
    if (isNewError) this.element.scrollIntoView({ block: "nearest" });

    // A button that was replaced between going down and coming up would lose its click.
    const labels = [...choices.map(({ label }) => label), offersInstructions].join();
    if (labels === this.shown) return;
    this.shown = labels;
    setChildren(
      this.actions,
      ...choices.map((choice) => choiceButton(choice, this.send)),
      offersInstructions && button("Instructions", this.showInstructions, { class: "quiet in-one-column" }),
    );
  }
}
