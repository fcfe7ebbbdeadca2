import { html, setPressed, svg } from "../dom";
import { rect } from "./case";
import { box, layOver, type Box, type Layout } from "./layout";
import { lettering } from "./lettering";

/** The pixels that a pointer may stray and still make a tap. */
const TAP = 5;

/**
 * A slide switch. It follows a finger, and a tap on a position's name moves it there. One of two positions also moves
 * at a tap on itself.
 */
export class Switch {
  readonly drawing: SVGElement;
  readonly buttons: HTMLButtonElement[];
  private readonly toggle?: HTMLButtonElement;
  private readonly choices: HTMLButtonElement[];
  private readonly knob: SVGElement;
  private readonly travel: number;
  private position = 0;
  /** Where a pointer went down on it, and whether it has slid since. */
  private grip?: { x: number; hasSlid: boolean };

  constructor(
    slot: Box,
    private readonly layout: Layout,
    name: string,
    positions: string[],
    private readonly move: (position: number) => void,
  ) {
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
    const hasTwo = positions.length === 2;
    const third = (width + 2 * side) / 3;
    this.choices = positions.map((label, at) => {
      const reach = hasTwo
        ? box(at === 0 ? x - side : x + width, top, side, tall)
        : box(x - side + at * third, top - 24, third, tall + 12);
      const choice = this.control(`${name} ${label}`, reach, () => at);
      if (hasTwo) choice.tabIndex = -1;
      return choice;
    });
    if (hasTwo) this.toggle = this.control(name, box(x, top, width, tall), () => 1 - this.position);
    this.buttons = this.toggle ? [...this.choices, this.toggle] : this.choices;
  }

  /** A switch of two positions counts as pressed in the one that it is named for. */
  show(position: number, isPressed = true): void {
    this.position = position;
    if (!this.grip?.hasSlid) this.placeKnob(position);
    this.choices.forEach((choice, at) => setPressed(choice, at === position));
    if (this.toggle) setPressed(this.toggle, isPressed);
  }

  private control(label: string, reach: Box, tapped: () => number): HTMLButtonElement {
    let hasJustSlid = false;
    const control = html("button", { type: "button", "aria-label": label, class: "switch" });
    // A slide may end with a click too. One without a pointer comes from the keyboard or a screen reader.
    control.addEventListener("click", ({ detail }) => {
      if (!hasJustSlid || detail === 0) this.move(tapped());
    });
    /** The position under a pointer, with its fraction. */
    const slidTo = (from: number, to: number) => {
      const pixelsPerPosition = (this.travel * control.getBoundingClientRect().width) / reach.width;
      return Math.max(0, Math.min(this.choices.length - 1, this.position + (to - from) / pixelsPerPosition));
    };
    control.addEventListener("pointerdown", ({ pointerId, clientX }) => {
      control.setPointerCapture(pointerId);
      this.grip = { x: clientX, hasSlid: false };
    });
    control.addEventListener("pointermove", ({ clientX }) => {
      if (!this.grip) return;
      this.grip.hasSlid ||= Math.abs(clientX - this.grip.x) > TAP;
      if (this.grip.hasSlid) this.placeKnob(slidTo(this.grip.x, clientX));
    });
    control.addEventListener("pointerup", ({ clientX }) => {
      hasJustSlid = this.grip?.hasSlid ?? false;
      if (this.grip?.hasSlid) this.move(Math.round(slidTo(this.grip.x, clientX)));
    });
    control.addEventListener("lostpointercapture", () => {
      this.grip = undefined;
      this.placeKnob(this.position);
    });
    return layOver(control, reach, this.layout);
  }

  private placeKnob(position: number): void {
    this.knob.style.transform = `translateX(${position * this.travel}px)`;
  }
}
