/** The panels beside the script, one at a time. */

import { h } from "./dom";
import { Signal } from "./signal";

export type Panel = {
  label: string;
  dom: HTMLElement;
  /** This is called whenever a tab is chosen, and says whether the panel is now in view. */
  shown?(isShown: boolean): void;
};

export class Tabs {
  readonly dom: HTMLElement;
  readonly chosen = new Signal<Panel>();
  private readonly tabs: HTMLElement[];

  constructor(readonly panels: Panel[]) {
    this.tabs = panels.map((panel, at) => {
      const onkeydown = ({ key }: KeyboardEvent): void => {
        const offered = panels.filter((_, index) => !this.tabs[index]?.hidden);
        const place = offered.indexOf(panel);
        const places: Record<string, number> = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 };
        const next = offered.at((places[key] ?? place) % offered.length);
        if (next && next !== panel) this.show(next, true);
      };
      panel.dom.setAttribute("role", "tabpanel");
      panel.dom.setAttribute("tabindex", "0");
      panel.dom.setAttribute("aria-labelledby", `tab-${at}`);
      return h("button", { role: "tab", id: `tab-${at}`, onclick: () => this.show(panel), onkeydown }, panel.label);
    });
    const list = h("div", { role: "tablist" }, ...this.tabs);
    this.dom = h("section", { id: "panels", "aria-label": "Panels" }, list, ...panels.map((panel) => panel.dom));
  }

  /** Hides the tabs of just these panels. If one of them is in view, `instead` takes its place. */
  hide(unwanted: Panel[], instead: Panel): void {
    this.tabs.forEach((tab, at) => (tab.hidden = unwanted.some((panel) => panel === this.panels[at])));
    if (unwanted.some((panel) => !panel.dom.hidden)) this.show(instead);
  }

  show(chosen: Panel, takesFocus = false): void {
    const hidesFocus = this.panels.some((panel) => panel !== chosen && panel.dom.contains(document.activeElement));
    this.panels.forEach((panel, at) => {
      const isChosen = panel === chosen;
      this.tabs[at]?.setAttribute("aria-selected", String(isChosen));
      this.tabs[at]?.setAttribute("tabindex", isChosen ? "0" : "-1");
      if (isChosen && (takesFocus || hidesFocus)) this.tabs[at]?.focus();
      panel.dom.hidden = !isChosen;
    });
    // A panel may measure itself, so it is told only once the others have given up their room.
    for (const panel of this.panels) panel.shown?.(panel === chosen);
    this.chosen.emit(chosen);
  }
}
