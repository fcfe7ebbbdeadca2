// Running a page's examples or a transcript, and repairing what fails.

import { button, html, row, setChildren, type Child } from "../dom";
import type { Finding, Offer, Order, ProgramView, Send } from "../engine/messages";
import { startEngine, type Engine } from "../engine/start";

export class Examples {
  private readonly transcript = html("textarea", {
    rows: 7,
    "aria-label": "Transcript",
    spellcheck: "false",
    wrap: "off",
    placeholder: "hp67 transcript 1\n> 12 A\n= 144.00",
  });
  private readonly runOwn = button("Run its own examples", () => this.run(true, false), { class: "primary" });
  private readonly results = html("div", { class: "results", role: "status" });
  private readonly progress = html("progress", { "aria-label": "Progress", max: 1 });
  readonly element: HTMLElement;
  private engine?: Engine;
  /** Whether the last run was of the page's own examples. */
  private own = false;
  private isRunDue = false;

  constructor(
    private readonly send: Send,
    private readonly replaceProgram: (text: string) => void,
  ) {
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
        button("Run the transcript", () => this.run(false, false)),
        button("Take my keys so far", () => send({ kind: "keepKeys" })),
      ),
      this.results,
    );
  }

  /** Results and repairs are those of the text as it was. */
  showProgram({ hasExamples }: ProgramView): void {
    this.runOwn.hidden = !hasExamples;
    this.clear();
    if (this.isRunDue) this.run(this.own, false);
    this.isRunDue = false;
  }

  showTranscript(text: string): void {
    this.transcript.value = text;
    this.clear();
  }

  examine(order: Order): void {
    this.progress.removeAttribute("value");
    const cancel = button("Cancel", () => this.clear(html("p", {}, "Cancelled.")));
    this.clear(row(order.repair ? "Searching…" : "Running…", this.progress, cancel));
    this.engine = startEngine((message) => {
      if ("finding" in message) this.found(message.finding);
      else if ("failure" in message) this.clear(html("p", { class: "failed" }, message.failure));
    });
    this.engine.post({ order });
  }

  private run(own: boolean, repair: boolean): void {
    this.own = own;
    this.send({ kind: "examine", own, repair });
  }

  private clear(...content: Child[]): void {
    this.engine?.end();
    setChildren(this.results, ...content);
  }

  private found(finding: Finding): void {
    const search = button("Search for a repair", () => this.run(this.own, true), { class: "primary" });
    switch (finding.kind) {
      case "progress":
        this.progress.value = finding.share;
        break;
      case "refused":
        this.clear(html("p", { class: "failed" }, finding.text), finding.isRepairable && row(search));
        break;
      case "tested": {
        const lines = finding.examples.flatMap(({ passed, detail }, at) => [
          html("p", { class: passed ? "passed" : "failed" }, `Example ${at + 1} ${passed ? "passes" : "fails"}.`),
          detail && html("pre", {}, detail),
        ]);
        this.clear(...lines, finding.examples.some(({ passed }) => !passed) && row(search));
        break;
      }
      case "repaired": {
        const item = (offer: Offer) =>
          html(
            "li",
            {},
            html("pre", {}, offer.words),
            (offer.program ?? offer.transcript) && button("Apply", () => this.apply(offer)),
          );
        this.clear(html("p", {}, finding.text), html("ol", { class: "repairs" }, ...finding.repairs.map(item)));
      }
    }
  }

  private apply({ program, transcript }: Offer): void {
    if (transcript !== undefined) {
      this.showTranscript(transcript);
      this.send({ kind: "editTranscript", text: transcript });
    }
    this.isRunDue = program !== undefined;
    if (program === undefined) this.run(this.own, false);
    else this.replaceProgram(program);
  }
}
