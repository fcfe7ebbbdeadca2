// The steps, the registers, and the buttons that go through a program.

import { button, html, row, setChildren, setPressed, setText } from "../dom";
import type { ProgramView, Send, View } from "../engine/messages";
import { setMessage } from "../message";

/** Ten digits with a sign and a point. A longer value gets a row to itself. */
const LONGEST_SHORT_VALUE = 12;

const numbered = (step: number) => String(step).padStart(3, "0");

export class Debugger {
  private readonly steps = html("div", {
    class: "steps",
    role: "group",
    "aria-label": "Steps. Choose one for a breakpoint",
  });
  private readonly registers = html("div", {
    class: "registers",
    role: "group",
    "aria-label": "Registers. Choose one to watch",
  });
  /** It repeats the line above the calculator, where that is out of sight. */
  private readonly reason = html("p", { class: "reason in-one-column" });
  private readonly state = html("p", { class: "state" });
  readonly element: HTMLElement;
  private current?: Element;

  constructor(private readonly send: Send) {
    const control = (label: string, kind: "back" | "step" | "over" | "continue" | "stop", title: string) =>
      button(label, () => send({ kind }), { title });
    const parts = html(
      "div",
      { class: "debugger" },
      row(
        control("Back", "back", "Take back a step or a key"),
        control("Step", "step", "Execute one step"),
        control("Over", "over", "Execute one step, or a whole GSB"),
        control("Continue", "continue", "Run on"),
        control("Stop", "stop", "Stop the program"),
      ),
      this.reason,
      this.state,
      html("div", { class: "columns" }, this.steps, this.registers),
    );
    const help = html("p", { class: "aside" }, "Tap a step to halt before it, or a register to halt when it changes.");
    this.element = html("div", {}, parts, help);
    for (const list of [this.steps, this.registers]) moveByArrows(list);
  }

  showProgram({ steps }: ProgramView): void {
    const line = ({ name, codes, comment }: ProgramView["steps"][number], at: number) =>
      button(
        [
          html("span", {}, numbered(at + 1)),
          " ",
          html("b", {}, name),
          " ",
          html("span", { class: "codes" }, codes),
          " ",
          html("i", {}, comment),
        ],
        () => this.send({ kind: "break", step: at + 1 }),
        { tabindex: at ? -1 : 0 },
      );
    setChildren(this.steps, ...steps.map(line));
  }

  show(view: View): void {
    setMessage(this.reason, view.advice.isAnswer || view.doing !== "nothing" ? view.advice.text : "");
    const flags = view.flags.flatMap((isSet, flag) => (isSet ? [flag] : [])).join(" ") || "none";
    const returns = view.returns.length > 0 ? ` · called from ${view.returns.map(numbered).join(", ")}` : "";
    setText(this.state, `Step ${numbered(view.step)} · ${view.modes} · flags set: ${flags}${returns}`);

    if (!this.registers.hasChildNodes()) {
      const cell = (name: string, at: number) =>
        button(
          [html("span", {}, name), " ", html("i"), " ", html("b")],
          () => this.send({ kind: "watch", register: at }),
          {
            tabindex: at ? -1 : 0,
          },
        );
      setChildren(this.registers, ...view.registers.map(({ name }, at) => cell(name, at)));
    }
    view.registers.forEach(({ alias, value, isWatched }, at) => {
      const cell = this.registers.children[at];
      const named = cell?.querySelector("i");
      if (!cell?.lastElementChild || !named) return;
      setText(named, alias);
      setText(cell.lastElementChild, value);
      cell.classList.toggle("long", value.length > LONGEST_SHORT_VALUE);
      setPressed(cell, isWatched);
    });

    [...this.steps.children].forEach((line, at) => setPressed(line, view.breakpoints.includes(at + 1)));
    const current = this.steps.children[view.step - 1];
    if (current === this.current || view.doing === "running") return;
    this.current?.removeAttribute("aria-current");
    this.current = current;
    current?.setAttribute("aria-current", "step");
    // Only the list scrolls, and never the page under a finger.
    if (current instanceof HTMLElement) {
      const { scrollTop, clientHeight } = this.steps;
      const isSeen =
        current.offsetTop >= scrollTop && current.offsetTop + current.offsetHeight <= scrollTop + clientHeight;
      if (!isSeen) this.steps.scrollTop = current.offsetTop - clientHeight / 3;
    }
  }
}

/** A long list is one stop for Tab. */
function moveByArrows(list: HTMLElement): void {
  list.addEventListener("keydown", (event) => {
    const from = event.target;
    if (!(from instanceof HTMLElement)) return;
    const to = { ArrowUp: from.previousElementSibling, ArrowDown: from.nextElementSibling }[event.key];
    if (!(to instanceof HTMLElement)) return;
    event.preventDefault();
    [from.tabIndex, to.tabIndex] = [-1, 0];
    to.focus();
  });
}
