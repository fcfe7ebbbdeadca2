import { svg, type Child } from "../dom";

const RAISED: Record<string, string> = { ˣ: "x", "⁻¹": "-1" };

/** A legend as it was engraved: variables in italics, and raised signs drawn here, since few fonts have them. */
export function engraved(legend: string): Child[] {
  return legend.split(/(ˣ|⁻¹|x̄|(?<![a-z])[xy](?![a-z]))/).map((part) => {
    const raised = RAISED[part];
    if (raised) return svg("tspan", { class: raised === "x" ? "raised variable" : "raised", dy: "-0.45em" }, raised);
    if (part === "x̄") return svg("tspan", { class: "variable", dx: "0 -0.48em" }, "x¯");
    return /^[xy]$/.test(part) ? svg("tspan", { class: "variable" }, part) : part;
  });
}

/** Text centred on a point. */
export function lettering(x: number, y: number, size: number, style: string, ...children: Child[]): SVGTextElement {
  return svg("text", { x, y: y + size * 0.35, "font-size": size, class: style }, ...children);
}

/** Makes a text that is in the document smaller and then narrower, until it fits. */
export function fit(text: SVGTextElement, width: number): void {
  const length = text.getComputedTextLength();
  if (length <= width) return;
  text.setAttribute("font-size", String(Number(text.getAttribute("font-size")) * Math.max(0.7, width / length)));
  text.setAttribute("textLength", String(width));
  text.setAttribute("lengthAdjust", "spacingAndGlyphs");
}
