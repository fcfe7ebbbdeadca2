// One key with its legends.

import { svg, type Child } from "../dom";
import { rect } from "./case";
import { box, type Key, type Layout } from "./layout";
import { engraved, lettering } from "./lettering";
import { shortcutOf } from "./shortcuts";

/** The top, the slope towards the user, and the lettering. */
const COLOURS: Record<string, [string, string, string]> = {
  olive: ["#8b8e69", "#a3a682", "#fff"],
  black: ["#222", "#111", "#fff"],
  "light grey": ["#dcdcd8", "#b4b4b0", "#111"],
  gold: ["#ffad14", "#d18700", "#111"],
  blue: ["#66a8ff", "#4483d6", "#111"],
  brown: ["#85765a", "#655942", "#fff"],
  beige: ["#cbbea4", "#a2957b", "#111"],
};

/** The two arrows of a pair such as R⇄P lie one above the other, each in its own colour. */
function conversion(x: number, y: number, from: string, to: string): Child {
  const middle = x - 9 * (to.length - from.length);
  const arrow = (style: string, way: number) =>
    svg("path", {
      class: style,
      d: `M${middle - 12 * way} ${y - 5 * way - 1.3}h${15 * way}v-4l${9 * way} 5.3l${-9 * way} 5.3v-4h${-15 * way}z`,
    });
  return svg(
    "g",
    {},
    lettering(middle - 15, y, 26, "legend f end", from),
    arrow("f", -1),
    arrow("g", 1),
    lettering(middle + 15, y, 26, "legend g start", to),
  );
}

/** On the HP-97, a line leads from PRINT: through the four things that can be printed. */
export function drawPrintLine({ keys }: Layout): Child {
  const joined = keys.filter(({ code }) => code <= -11 && code >= -14);
  const [first] = joined;
  if (!first) return null;
  const y = first.y + first.height + 26;
  const centres = joined.map((key) => key.x + key.width / 2);
  const d = centres
    .slice(1)
    .map((centre, at) => `M${(centres[at] ?? 0) + (at ? 62 : 122)} ${y}H${centre - (at === 2 ? 70 : 62)}`);
  return svg("path", { d: d.join(""), stroke: "#ffb324", "stroke-width": 3 });
}

function legends(key: Key, isPocket: boolean): Child {
  const size = isPocket ? 26 : Math.min(key.lettering * 0.8, 35);
  const shifted = (style: string, legend?: string, gap = 0) =>
    legend && svg("tspan", { class: style, dx: gap }, ...engraved(legend));
  // SIN and its ⁻¹ are lettered as one.
  const gap = key.g === "⁻¹" ? 1 : 13;
  const [x, y] = [key.x + key.width / 2, key.y + key.height + size * 0.5 + (isPocket ? 13 : 9)];
  if (key.f && key.g?.startsWith("→")) return conversion(x, y, key.f.replace("←", ""), key.g.slice(1));
  if (key.f === "SPACE") return lettering(x + 6, y, size * 0.88, "legend f", "PRINT: SPACE");
  return key.f && lettering(x, y, size, "legend", shifted("f", key.f), shifted("g", key.g, gap));
}

export function drawKey(key: Key, layout: Layout): SVGGElement {
  const { x, y, width, height } = key;
  const [top, slope, ink] = COLOURS[key.colour] ?? ["#888", "#666", "#000"];
  const { isPocket } = layout;
  const topHeight = isPocket ? 48 : height - 16;
  const size = key.lettering * (/^[-−+×÷.]$/.test(key.face) ? 1.45 : /^\d$/.test(key.face) ? 1.22 : 1);
  const face = lettering(
    x + width / 2,
    y + topHeight / 2,
    size,
    "face",
    ...engraved(key.face === "." ? "•" : key.face),
  );
  face.setAttribute("fill", ink);
  const shortcut = shortcutOf(key)?.label;
  const hintWidth = 16 + 15 * (shortcut?.length ?? 0);
  return svg(
    "g",
    { class: "key" },
    rect(box(x - 4, y - 3, width + 8, height + 11), 12, "#000", { opacity: 0.6 }),
    svg(
      "g",
      { class: "cap" },
      rect(box(x, y, width, height + 3), 9, slope),
      rect(box(x, y, width, topHeight), 9, top),
      rect(box(x, y, width, topHeight), 9, "url(#sheen)"),
      face,
      key.h && lettering(x + width / 2, y + 63, 24, "legend h", ...engraved(key.h)),
    ),
    legends(key, isPocket),
    shortcut &&
      svg(
        "g",
        { class: "hint" },
        rect(box(x + width + 18 - hintWidth, y - 22, hintWidth, 30), 7, "#fffbe8", {
          stroke: "#000",
          "stroke-width": 2,
        }),
        lettering(x + width + 18 - hintWidth / 2, y - 8, 24, "", shortcut),
      ),
  );
}
