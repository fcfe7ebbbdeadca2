// Running a page's examples or a transcript, and repairing what fails.

import { button, html, row, setChildren, type Child } from "../dom";
import type { Finding, Order, RepairOffer, ProgramView, Send } from "../engine/messages";
import { startEngine, type Engine } from "../engine/start";
import { message, paragraph } from "../message";
import { choiceButton } from "../status";
import { UndoButtons } from "./undoing";

export class Examples {
  private readonly transcript = html("textarea", {
    rows: 7,
    "aria-label": "Transcript",
    spellcheck: "false",
    placeholder: "hp67 transcript 1\n> 12 A\n= 144.00",
  });
  private readonly runOwn = button("Run its own examples", () => this.run(true), { class: "primary" });
  private readonly results = html("div", { class: "results", role: "status" });
  private readonly progress = html("progress", { "aria-label": "Progress", max: 1 });
  /** What a search has found while it goes on. */
  private readonly soFar = html("div", {});
  readonly element: HTMLElement;
  private engine?: Engine;
  private readonly undoing: UndoButtons;

  constructor(private readonly send: Send) {
    this.undoing = new UndoButtons(send);
    this.transcript.addEventListener("input", () => {
      this.clear();
      send({ kind: "editTranscript", text: this.transcript.value });
    });
    this.element = html(
      "div",
      { class: "examples" },
      html(
        "p",
        {},
        "A transcript has keys and what they should give. Open one, type one, or take the keys that you have pressed.",
      ),
      this.transcript,
      row(
        this.runOwn,
        button("Run the transcript", () => this.run(false)),
        button("Take my keys so far", () => send({ kind: "keepKeys" })),
        this.undoing.undo,
        this.undoing.redo,
      ),
      this.results,
    );
  }

  /** Results and repairs are those of the text as it was. */
  showProgram(program: ProgramView): void {
    this.runOwn.hidden = !program.hasExamples;
    this.undoing.show(program);
    this.clear();
  }

  showTranscript(text: string): void {
    this.transcript.value = text;
    this.clear();
  }

  examine(order: Order): void {
    this.progress.removeAttribute("value");
    setChildren(this.soFar);
    const cancel = button("Cancel", () => this.clear(html("p", {}, "Cancelled."), this.soFar));
    this.clear(row(order.repair ? "Searching…" : "Running…", this.progress, cancel), this.soFar);
    this.engine = startEngine((report) => {
      if ("finding" in report) this.found(report.finding);
      else if ("failure" in report) this.clear(paragraph(report.failure, "failed"));
    });
    this.engine.post({ order });
  }

  private run(own: boolean): void {
    this.send({ kind: "examine", own, repair: false });
  }

  private clear(...content: Child[]): void {
    this.engine?.end();
    setChildren(this.results, ...content);
  }

  private found(finding: Finding): void {
    const next = "next" in finding && finding.next && row(choiceButton(finding.next, this.send));
    switch (finding.kind) {
      case "progress":
        this.progress.value = finding.share;
        break;
      case "refused":
        this.clear(paragraph(finding.text, "failed"), next);
        break;
      case "tested": {
        const lines = finding.examples.flatMap(({ passed, detail }, at) => [
          html("p", { class: passed ? "passed" : "failed" }, `Example ${at + 1} ${passed ? "passes" : "fails"}.`),
          detail && html("pre", {}, ...message(detail)),
        ]);
        this.clear(...lines, next);
        break;
      }
      case "soFar":
        setChildren(this.soFar, paragraph(finding.text), this.list(finding.repairs));
        break;
      case "repaired":
        this.clear(paragraph(finding.text), this.list(finding.repairs));
    }
  }

  private list(repairs: RepairOffer[]): HTMLElement {
    const item = (offer: RepairOffer) =>
      html("li", {}, html("pre", {}, ...message(offer.words)), offer.apply && choiceButton(offer.apply, this.send));
    return html("ol", { class: "repairs" }, ...repairs.map(item));
  }
}
