import { button, html } from "../dom";

export class Tabs<Name extends string> {
  readonly element: HTMLElement;
  private readonly tabs: { name: Name; tab: HTMLElement; panel: HTMLElement }[];

  constructor(
    label: string,
    contents: [Name, HTMLElement][],
    private readonly shown: () => void,
  ) {
    this.tabs = contents.map(([name, content]) => ({
      name,
      tab: button(name, () => this.show(name), { role: "tab", id: `tab-${name}` }),
      panel: html("div", { role: "tabpanel", "aria-labelledby": `tab-${name}` }, content),
    }));
    const list = html("div", { role: "tablist" }, ...this.tabs.map(({ tab }) => tab));
    list.addEventListener("keydown", ({ key, target }) => {
      const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = move && this.tabs.at((this.tabs.findIndex(({ tab }) => tab === target) + move) % this.tabs.length);
      if (!next) return;
      this.show(next.name);
      next.tab.focus();
    });
    this.element = html(
      "section",
      { class: "panel workbench", "aria-label": label, hidden: "" },
      list,
      ...this.tabs.map(({ panel }) => panel),
    );
    this.select(contents[0]?.[0]);
  }

  show(name: Name): void {
    this.select(name);
    this.shown();
  }

  private select(wanted?: Name): void {
    for (const { name, tab, panel } of this.tabs) {
      tab.setAttribute("aria-selected", String(name === wanted));
      tab.tabIndex = name === wanted ? 0 : -1;
      panel.hidden = name !== wanted;
    }
  }
}
