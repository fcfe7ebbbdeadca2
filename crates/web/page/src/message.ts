// The library's messages put keys and pieces of source between backticks. Every message is drawn through here.

import { html, setChildren, type Child } from "./dom";

/** A pair that stands apart from the words around it. So a stray backtick, or one that is itself quoted, stays. */
const CODE = /(?<![\p{L}\p{N}`])`([^\n]+?)`(?![\p{L}\p{N}`])/gu;

/** What is between backticks becomes an element, and is still only text. */
export function message(text: string): Child[] {
  return text.split(CODE).map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

/** For the places that take no elements. */
export function plainMessage(text: string): string {
  return text.replace(CODE, "$1");
}

/** Leaves an unchanged message alone, as `setText` does. */
export function setMessage(element: Element, text: string): void {
  if (element.textContent !== plainMessage(text)) setChildren(element, ...message(text));
}

export function paragraph(text: string, style = ""): HTMLElement {
  return html("p", { class: style }, ...message(text));
}

/** Text that is set out with blanks. Its letters shrink until the longest line fits, and then lines wrap. */
export function columns(text: string): HTMLElement {
  const longest = text.split("\n").reduce((most, line) => Math.max(most, line.length), 1);
  return html("pre", { class: "columns-of-text", style: `--letters: ${longest}` }, ...message(text));
}
