/** The panels beside the script, one at a time. */

import { h } from "./dom";
import type { Direction } from "./history";
import { Signal } from "./project";

/** What the Undo and Redo buttons work on. */
export type Steps = {
  /** Says what the next step in a direction did, as in "a change to the visit". */
  next(direction: Direction): string | undefined;
  take(direction: Direction): void;
  /** A step has been added. */
  changed: Signal<void>;
};

export type Panel = {
  label: string;
  dom: HTMLElement;
  /** This is called whenever a tab is chosen, and says whether the panel is now in view. */
  shown?(isShown: boolean): void;
  /** Only a panel whose work is no part of the open game has steps of its own. */
  steps?: Steps;
};

const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  readonly dom: HTMLElement;
  readonly chosen = new Signal<Panel>();
  private readonly tabs: HTMLElement[];

  constructor(readonly panels: Panel[]) {
    this.tabs = panels.map((panel, at) => {
      const onkeydown = ({ key }: KeyboardEvent): void => {
        const step = ARROW_STEPS[key] ?? 0;
        const next = panels.at((at + step) % panels.length);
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

  show(chosen: Panel, takesFocus = false): void {
    this.panels.forEach((panel, at) => {
      const isChosen = panel === chosen;
      this.tabs[at]?.setAttribute("aria-selected", String(isChosen));
      this.tabs[at]?.setAttribute("tabindex", isChosen ? "0" : "-1");
      if (isChosen && takesFocus) this.tabs[at]?.focus();
      panel.dom.hidden = !isChosen;
      panel.shown?.(isChosen);
    });
    this.chosen.emit(chosen);
  }
}
