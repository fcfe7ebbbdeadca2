// The program as formulas and as a picture. Lines and boxes alike carry their steps in `data-steps`.

import { button, html, row, setChildren, setPressed } from "../dom";
import type { ExplanationView, Send, View } from "../engine/messages";
import { paragraph } from "../message";

type Chapter = ExplanationView["chapters"][number];

const HINT = "Choose a line or a box to see its steps.";

const stepsOf = (element: Element) => (element.getAttribute("data-steps") ?? "").split(" ").filter(Boolean).map(Number);

export class Explain {
  private readonly text = html("div", { class: "formulas" });
  private readonly picture = html("div", { class: "flow", hidden: "" });
  private readonly sheet = html("div", { class: "sheet" }, this.text, this.picture);
  private readonly chosen = html("p", { class: "chosen", "aria-live": "polite" }, HINT);
  private readonly key = html("select", { "aria-label": "Key to explain" });
  private readonly forms = [
    button("Formulas", () => this.showForm(false), { class: "toggle", "aria-pressed": "true" }),
    button("Picture", () => this.showForm(true), { class: "toggle", "aria-pressed": "false" }),
  ] as const;
  private readonly enlarge: HTMLElement = button(
    "Enlarge",
    () => setPressed(this.enlarge, this.picture.classList.toggle("large")),
    {
      class: "toggle",
      "aria-pressed": "false",
      hidden: "",
    },
  );
  readonly element: HTMLElement;
  private steps: string[] = [];
  private isStale = true;
  private step = 0;

  constructor(private readonly send: Send) {
    const stepping = [
      button("Back", () => send({ kind: "back" }), { title: "Take back a step or a key" }),
      button("Step", () => send({ kind: "step" }), { title: "Execute one step" }),
    ];
    this.element = html(
      "div",
      { class: "explain" },
      row(...this.forms, this.enlarge, this.key, ...stepping),
      this.sheet,
      this.chosen,
    );
    this.key.addEventListener("change", () => this.ask());
    this.sheet.addEventListener("click", ({ target }) => this.choose(target));
    this.picture.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      this.choose(event.target);
    });
  }

  /** The next time that the tab is seen, it asks for a new explanation. */
  forget(): void {
    this.isStale = true;
  }

  show(view: View): void {
    if (this.isStale) this.ask();
    if (view.doing === "running" || view.step === this.step) return;
    this.step = view.step;
    this.markCurrent();
  }

  showExplanation({ keys, key, chapters, tables, glossary, picture, steps }: ExplanationView): void {
    this.steps = steps;
    const options = keys.map((name) => html("option", { value: name }, `Key ${name}`));
    setChildren(this.key, html("option", { value: "" }, "All keys"), ...options);
    this.key.value = key ?? "";
    setChildren(
      this.text,
      chapters.length === 0 && html("p", {}, "There are no steps to explain."),
      ...chapters.map(chapter),
      ...tables.map(table),
      ...glossary.map((meaning) => paragraph(meaning, "aside")),
    );
    // The library has escaped the author's words in it.
    setChildren(this.picture, new DOMParser().parseFromString(picture, "image/svg+xml").documentElement);
    for (const box of this.picture.querySelectorAll("[data-steps]")) {
      box.setAttribute("role", "button");
      box.setAttribute("tabindex", "0");
    }
    setChildren(this.chosen, HINT);
    this.markCurrent();
  }

  private ask(): void {
    this.isStale = false;
    this.send({ kind: "explain", key: this.key.value });
  }

  private showForm(isPicture: boolean): void {
    [this.text.hidden, this.picture.hidden] = [isPicture, !isPicture];
    this.enlarge.hidden = !isPicture;
    setPressed(this.forms[0], !isPicture);
    setPressed(this.forms[1], isPicture);
    this.markCurrent();
  }

  private choose(target: EventTarget | null): void {
    const chosen = target instanceof Element && target.closest("[data-steps]");
    if (!chosen) return;
    for (const part of this.sheet.querySelectorAll("[data-steps]")) setPressed(part, part === chosen);
    setChildren(this.chosen, ...stepsOf(chosen).map((step) => html("span", {}, this.steps[step - 1])));
  }

  private markCurrent(): void {
    for (const part of this.sheet.querySelectorAll("[data-steps]")) {
      if (stepsOf(part).includes(this.step)) part.setAttribute("aria-current", "step");
      else part.removeAttribute("aria-current");
    }
    // Only the sheet scrolls, and never the page under a finger.
    const current = this.sheet.querySelector(":scope > :not([hidden]) [aria-current]")?.getBoundingClientRect();
    const frame = this.sheet.getBoundingClientRect();
    if (!current) return;
    if (current.top < frame.top || current.bottom > frame.bottom) {
      this.sheet.scrollTop += current.top - frame.top - frame.height / 3;
    }
    if (current.left < frame.left || current.right > frame.right) this.sheet.scrollLeft += current.left - frame.left;
  }
}

function chapter({ title, summary, lines }: Chapter): HTMLElement {
  const line = ({ depth, text, comment, steps, first }: Chapter["lines"][number]) => {
    const words = html("span", {}, text, text && comment && "  ", comment && html("i", {}, `; ${comment}`));
    words.style.paddingLeft = `${3 * depth + 2}ch`;
    const parts = [html("span", { class: "first" }, first), words];
    if (steps.length === 0) return html("div", { class: "line" }, ...parts);
    return html("button", { type: "button", class: "line", "data-steps": steps.join(" ") }, ...parts);
  };
  const facts = summary.map((fact) => paragraph(fact, "aside"));
  return html("section", {}, html("h3", {}, title), ...facts, ...lines.map(line));
}

function table(rows: string[][]): HTMLElement {
  const cells = (texts: string[], at: number) =>
    html("tr", {}, ...texts.map((text) => html(at ? "td" : "th", {}, text)));
  return html("table", {}, ...rows.map(cells));
}
