import { button, setPressed, svg } from "../dom";
import { rect } from "./case";
import { box, layOver, type Box, type Layout } from "./layout";
import { lettering } from "./lettering";

/** A slide switch. A tap on a position's name moves it there, and one of two positions also moves at a tap on itself. */
export class Switch {
  readonly drawing: SVGElement;
  readonly buttons: HTMLButtonElement[];
  private readonly knob: SVGElement;
  private readonly travel: number;
  private position = 0;

  constructor(slot: Box, layout: Layout, name: string, positions: string[], move: (position: number) => void) {
    const { x, y, width, height } = slot;
    const [size, knobWidth] = [height * 0.62, 58];
    this.travel = (width - knobWidth) / (positions.length - 1);
    const ribs = [14, 24, 34, 44].map((at) => `M${x + at} ${y + 4}v${height - 8}`).join("");
    this.knob = svg(
      "g",
      { class: "knob" },
      rect(box(x, y - 2, knobWidth, height + 4), 6, "#2c2c2c", { stroke: "#777", "stroke-width": 2 }),
      svg("path", { d: ribs, stroke: "#808080", "stroke-width": 3 }),
    );
    this.drawing = svg(
      "g",
      {},
      rect(slot, 6, "#080808"),
      this.knob,
      lettering(x - 12, y + height / 2, size, "label end", positions[0]),
      lettering(x + width + 12, y + height / 2, size, "label start", positions.at(-1)),
      positions.length > 2 && lettering(x + width / 2, y - size * 0.8, size, "label", positions[1]),
    );

    const [side, top, tall] = [120, y - 22, height + 44];
    if (positions.length === 2) {
      const toggle = button("", () => move(1 - this.position), { "aria-label": name });
      this.buttons = [layOver(toggle, box(x - side, top, width + 2 * side, tall), layout)];
    } else {
      const third = (width + 2 * side) / 3;
      this.buttons = positions.map((label, index) => {
        const choice = button("", () => move(index), { "aria-label": `${name} ${label}` });
        return layOver(choice, box(x - side + index * third, top - 24, third, tall + 12), layout);
      });
    }
  }

  /** A switch of two positions counts as pressed in the one that it is named for. */
  show(position: number, isPressed = true): void {
    this.position = position;
    this.knob.style.transform = `translateX(${position * this.travel}px)`;
    this.buttons.forEach((each, index) => setPressed(each, this.buttons.length > 1 ? index === position : isPressed));
  }
}
