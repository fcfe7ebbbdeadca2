// What a player needs in sight of the display: a game's board, and the figures that a program has shown.

import { html, setChildren } from "./dom";
import type { ProgramView, View } from "./engine/messages";

export class Board {
  readonly element: HTMLElement;

  constructor(style: string) {
    this.element = html("table", { class: `board ${style}`, "aria-label": "Board", hidden: "" });
  }

  showProgram({ board }: ProgramView): void {
    this.element.hidden = board.length === 0;
    const rank = (squares: number[]) => html("tr", {}, ...squares.map((square) => html("td", {}, String(square))));
    setChildren(this.element, ...board.map(rank));
  }

  show({ square }: View): void {
    for (const cell of this.element.querySelectorAll("td")) {
      cell.setAttribute("aria-current", String(cell.textContent === String(square)));
    }
  }
}

export class Figures {
  readonly element = html("dl", { class: "figures", hidden: "" });

  show({ figures }: View): void {
    this.element.hidden = figures.length === 0;
    const figure = ({ label, value, isCurrent }: View["figures"][number]) =>
      html("div", { "aria-current": String(isCurrent) }, html("dt", { title: label }, label), html("dd", {}, value));
    setChildren(this.element, ...figures.map(figure));
  }
}
