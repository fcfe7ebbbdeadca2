// The parts that never move: case, panels, glass, printer and nameplate.

import { svg, type Child } from "../dom";
import { box, grown, type Box, type Layout } from "./layout";
import { lettering } from "./lettering";

export const rect = (part: Box, radius: number, fill: string, more: Record<string, string | number> = {}) =>
  svg("rect", { ...part, rx: radius, fill, ...more });

function gradient(id: string, isAcross: boolean, ...stops: [number, string][]): SVGElement {
  const direction = { x1: 0, y1: 0, x2: Number(isAcross), y2: Number(!isAcross) };
  return svg(
    "linearGradient",
    { id, ...direction },
    ...stops.map(([offset, colour]) => svg("stop", { offset, "stop-color": colour })),
  );
}

function paints(): SVGElement {
  return svg(
    "defs",
    {},
    gradient("olive", true, [0, "#434a30"], [0.03, "#737c55"], [0.5, "#67704b"], [0.97, "#6b744e"], [1, "#3c432b"]),
    gradient("putty", false, [0, "#d6caa9"], [0.2, "#c4b795"], [0.95, "#bbae8b"], [1, "#968a6b"]),
    gradient("silver", false, [0, "#f1f1ec"], [0.3, "#a9aaa5"], [0.6, "#e3e3de"], [1, "#999a95"]),
    gradient("charcoal", false, [0, "#3d3d3d"], [1, "#303030"]),
    gradient("slate", false, [0, "#45463e"], [1, "#393a33"]),
    gradient("glass", false, [0, "#140202"], [0.5, "#2b0605"], [1, "#1d0303"]),
    gradient("sheen", false, [0, "#ffffff30"], [0.45, "#ffffff08"], [1, "#ffffff00"]),
  );
}

function glass(part: Box): Child[] {
  const sheen = box(part.x + 6, part.y + 5, part.width - 12, part.height * 0.4);
  return [
    rect(part, 16, "url(#glass)", { stroke: "#0c0c0c", "stroke-width": 5 }),
    rect(sheen, 12, "url(#sheen)", { opacity: 0.5 }),
  ];
}

function nameplate(plate: Box | undefined, number: string, style: string): Child[] {
  if (!plate) return [];
  const { x, y, width, height } = plate;
  return [
    lettering(x + 36, y + height / 2, height * 0.46, `nameplate start ${style}`, "PROGRAMMABLE · 1976"),
    lettering(x + width - 36, y + height / 2, height * 0.82, `nameplate end ${style}`, number),
  ];
}

/** Its sides bow out a little. */
const POCKET_OUTLINE =
  "M50 4H760Q812 4 818 60Q840 700 818 1520Q815 1581 755 1581H55Q-5 1581-8 1520Q-30 700-8 60Q-2 4 50 4Z";

function pocketCase(layout: Layout): Child[] {
  const isUpright = layout.name === "hp67";
  const rim = isUpright ? box(6, 26, 798, 1536) : grown(layout.whole, -22);
  // The card goes in on the right, and comes out on the left.
  const slots = isUpright ? [-9, 814] : [];
  return [
    isUpright ? svg("path", { d: POCKET_OUTLINE, fill: "url(#olive)" }) : rect(layout.whole, 54, "url(#olive)"),
    rect(rim, 34, "#1b1b1b", { stroke: "url(#silver)", "stroke-width": 9 }),
    ...layout.panels.map((panel) => rect(panel, 10, "url(#charcoal)")),
    ...glass(layout.glass),
    ...nameplate(layout.nameplate, "67", "light"),
    ...slots.map((x) => rect(box(x, 300, 5, 110), 2, "#1c2012")),
  ];
}

function deskCase({ whole, panels, paper, name, ...layout }: Layout): Child[] {
  const body = box(0, 0, whole.width, whole.y + whole.height);
  const mouth = paper && box(paper.x, paper.y + paper.height - 14, paper.width, 28);
  return [
    rect(body, 50, "url(#putty)"),
    ...panels.map((panel) => rect(panel, 20, "url(#slate)", { stroke: "#24251f", "stroke-width": 4 })),
    ...glass(layout.glass),
    name === "hp97" && rect(box(1300, 40, 965, 195), 20, "url(#slate)", { stroke: "#24251f", "stroke-width": 4 }),
    name === "hp97" && rect(box(60, 272, 420, 20), 10, "#2b2820", { stroke: "#ddd2b4", "stroke-width": 3 }),
    mouth && rect(grown(mouth, name === "hp97" ? 40 : 6, 0), 10, "#0e0e0c"),
    ...nameplate(layout.nameplate, "97", "dark"),
  ];
}

export function drawCase(layout: Layout): SVGElement {
  return svg("g", {}, paints(), ...(layout.isPocket ? pocketCase(layout) : deskCase(layout)));
}
