// Searches that run inside the page.

export function whatScrollsSideways(): string[] {
  const scrolls = (element: Element) =>
    /auto|scroll/.test(getComputedStyle(element).overflowX) && element.scrollWidth > element.clientWidth + 1;
  const described = ({ tagName, className, textContent }: Element) =>
    `${tagName}.${className}: ${textContent.slice(0, 80)}`;
  return [...document.body.querySelectorAll("*")].filter(scrolls).map(described);
}

/** A program's own text is shown as it was written, and is left out. So are the unseen marks of a published page. */
export function wordsWithBackticks(): string[] {
  const page = document.body.cloneNode(true) as HTMLElement;
  for (const source of page.querySelectorAll("script, .tick, .cm-content, .contents, .steps i, .line i, code"))
    source.remove();
  const attributes = [...page.querySelectorAll("*")].flatMap((element) =>
    ["title", "aria-label", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""),
  );
  return [page.textContent, ...attributes].flatMap((text) => text.match(/.{0,40}`.{0,40}/g) ?? []);
}
