// Fifteen cells of red LEDs.

import { svg } from "../dom";
import type { Box } from "./layout";

const CELLS = 15;
const PITCH = 20;

/** In a cell that is 11 wide and 22 high. The point has a cell to itself. */
const SEGMENTS: Record<string, string> = {
  a: "M1.6 0H9.4",
  b: "M11 1.6V9.4",
  c: "M11 12.6V20.4",
  d: "M1.6 22H9.4",
  e: "M0 12.6V20.4",
  f: "M0 1.6V9.4",
  g: "M1.6 11H9.4",
  p: "M4.8 16.2h1.4v1.4h-1.4z",
};

// prettier-ignore
const FIGURES: Record<string, string> = {
  0: "abcdef", 1: "bc", 2: "abdeg", 3: "abcdg", 4: "bcfg", 5: "acdfg", 6: "acdefg", 7: "abc", 8: "abcdefg", 9: "abcdfg",
  "-": "g", ".": "p", E: "adefg", r: "eg", o: "cdeg", C: "adef", d: "bcdeg",
};

const outline = (figure: string) => Array.from(FIGURES[figure] ?? "", (segment) => SEGMENTS[segment]).join("");

export class Display {
  readonly element: SVGElement;
  private readonly cells: SVGPathElement[];

  constructor({ x, y, width, height }: Box) {
    const scale = (width * 0.92) / (CELLS * PITCH);
    const cell = (index: number, d: string) =>
      svg("path", { d, transform: `translate(${index * PITCH + 6}) skewX(-7)` });
    const row = (figure: string) => Array.from({ length: CELLS }, (_, index) => cell(index, outline(figure)));
    this.cells = row(" ");
    const glow = svg(
      "filter",
      { id: "glow", filterUnits: "userSpaceOnUse", x: -10, y: -10, width: CELLS * PITCH + 20, height: 42 },
      svg("feGaussianBlur", { stdDeviation: 1.8, result: "blur" }),
      svg("feMerge", {}, ...["blur", "blur", "SourceGraphic"].map((layer) => svg("feMergeNode", { in: layer }))),
    );
    this.element = svg(
      "g",
      { class: "leds", transform: `translate(${x + width * 0.04} ${y + height / 2 - 11 * scale}) scale(${scale})` },
      glow,
      svg("g", { class: "unlit" }, ...row("8")),
      svg("g", { class: "lit", filter: "url(#glow)" }, ...this.cells),
    );
  }

  show(text: string, isRunning: boolean): void {
    this.cells.forEach((cell, index) => cell.setAttribute("d", outline(text.charAt(index))));
    this.element.classList.toggle("running", isRunning);
  }
}
