// The window above A to E, and the card that is parked in it.

import { setChildren, svg } from "../dom";
import type { ProgramView } from "../engine/messages";
import { rect } from "./case";
import type { Layout } from "./layout";
import { engraved, fit, lettering } from "./lettering";

/** What A to E do on an HP-67 without a program. */
const DEFAULTS = ["1/x", "√x", "yˣ", "R↓", "x⇄y"];

export class CardWindow {
  readonly element: SVGElement;
  private readonly card = svg("g", { class: "card" });
  private readonly centres: number[];

  constructor(private readonly layout: Layout) {
    const { y, height } = layout.card;
    this.centres = layout.keys.slice(0, 5).map((key) => key.x + key.width / 2);
    const defaults = this.centres.map((x, at) =>
      lettering(x, y + height * 0.62, 34, "label", ...engraved(DEFAULTS[at] ?? "")),
    );
    this.element = svg(
      "g",
      {},
      rect(layout.card, 6, "#1d1d1d", { stroke: "#555", "stroke-width": 2 }),
      ...(layout.isPocket ? defaults : []),
      this.card,
    );
  }

  show({ steps, name, legends }: ProgramView, slidesIn: boolean): void {
    if (steps.length === 0) {
      setChildren(this.card);
      return;
    }
    const { x, y, width, height } = this.layout.card;
    const pitch = width / 5;
    const hasShifted = legends.slice(5).some(Boolean);
    const rule = y + height * (hasShifted ? 0.36 : 0.44);
    const size = height * (hasShifted ? 0.25 : 0.28);
    const heading = lettering(x + width / 2, (y + 3 + rule) / 2, size, "title", name.toUpperCase());
    const labels = legends.map((legend, at) => {
      const down = at >= 5 ? 0.51 : hasShifted ? 0.8 : 0.71;
      return lettering(this.centres[at % 5] ?? 0, y + height * down, size, at >= 5 ? "shifted" : "", legend);
    });
    const dividers = this.centres.slice(1).map((centre) => `M${centre - pitch / 2} ${rule}V${y + height - 4}`);
    setChildren(
      this.card,
      // One corner is cut, as on every magnetic card.
      svg("path", { class: "stock", d: `M${x + 26} ${y + 3}H${x + width - 4}v${height - 6}H${x + 4}V${y + 25}z` }),
      svg("path", { class: "rules", d: `M${x + 4} ${rule}h${width - 8}${dividers.join("")}` }),
      heading,
      ...labels,
    );
    fit(heading, width - 70);
    for (const label of labels) fit(label, pitch - 14);
    if (slidesIn && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.card.animate(
        { transform: ["translateX(160px)", "none"], opacity: [0, 1] },
        { duration: 350, easing: "ease-out" },
      );
    }
  }
}
