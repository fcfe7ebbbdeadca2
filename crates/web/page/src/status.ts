// The line above the calculator: what the calculator itself does not show, and what to do next.

import { button, html, setChildren, setText, type Child } from "./dom";
import type { Entry, ProgramView, Send, View } from "./engine/messages";

export class Status {
  private readonly words = html("div", { class: "words", role: "status" });
  private readonly actions = html("div", { class: "actions" });
  readonly element = html("div", { class: "status" }, this.words, this.actions);
  games: Entry[] = [];
  program?: ProgramView;
  message = { text: "", isError: false };
  private shown = "";

  constructor(
    private readonly send: Send,
    private readonly showInstructions: () => void,
  ) {}

  show(view: View): void {
    const [words, ...actions] = this.advice(view);
    setText(this.words, words);
    this.element.classList.toggle("error", this.message.isError);
    // A button that was replaced between going down and coming up would lose its click.
    const labels = actions.map((action) => (action instanceof Node ? action.textContent : "")).join();
    if (labels !== this.shown) setChildren(this.actions, ...actions);
    this.shown = labels;
  }

  private advice(view: View): [string, ...Child[]] {
    const { send, program, message } = this;
    const stop = button("Stop", () => send({ kind: "stop" }));
    if (message.isError) return [message.text];
    if (view.prefix) return [`${view.prefix} …`];
    switch (view.doing) {
      case "awaitingCard":
        return [
          "W/DATA asks for a card. Any key cancels.",
          button("Insert a blank card", () => send({ kind: "blankCard" }), { class: "primary" }),
        ];
      case "running":
      case "showing":
        return [view.hasKeysWaiting ? "Running. Your keys wait for a pause or a stop." : "Running…", stop];
      case "pausing":
        return ["Pause: the keys work now.", stop];
      case "halted":
        return [message.text || "Halted.", button("Continue", () => send({ kind: "continue" }))];
      case "nothing":
    }
    if (message.text) return [message.text];
    if (!view.isOn) return ["The calculator is off. Slide its switch to ON."];
    if (view.isMerging) return ["MERGE waits for a card. Choose one under Programs."];
    if (view.isProgramMode) return ["Keys now go into the program. RUN ends that."];
    if (program?.isFaulty) return ["The program has errors, which the workbench shows."];
    if (!program?.steps.length) {
      return [
        "Play:",
        ...this.games.map(({ id, name }) => button(name, () => send({ kind: "take", id }), { class: "primary" })),
      ];
    }
    const words = view.isUntouched && program.firstKeys ? `To start, press ${program.firstKeys}` : program.name;
    return [
      words,
      program.instructions && button("Instructions", this.showInstructions, { class: "quiet in-one-column" }),
    ];
  }
}
