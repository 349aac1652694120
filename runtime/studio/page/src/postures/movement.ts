/** The controls that only a movement has: what the figure shows, and the pace. */

import { h } from "../dom";
import type { Pace } from "../protocol";
import { Slider } from "./slider";

/** The figure stands at one end of the movement to be dragged, or makes the movement. */
export type Showing = "near" | "far" | "performance";

export const USUAL_PACE: Pace = { beat_s: 0.7, pause_s: 0, times: 2 };

const SHOWINGS: [Showing, string][] = [
  ["near", "Drag the start"],
  ["far", "Drag the far end"],
  ["performance", "Watch Max"],
];

export class MovementControls {
  readonly dom: HTMLElement;
  private readonly radios: [Showing, HTMLInputElement][];
  private readonly sliders: [keyof Pace, Slider][];

  constructor(choose: (showing: Showing) => void, setPace: (part: Partial<Pace>) => void) {
    this.radios = [];
    const labels = SHOWINGS.map(([showing, label]) => {
      const radio = h("input", { type: "radio", name: "showing", onchange: () => choose(showing) });
      this.radios.push([showing, radio]);
      return h("label", {}, radio, " ", label);
    });
    const slider = (field: keyof Pace, label: string, min: number, max: number, step: number): [keyof Pace, Slider] => {
      const inWords = field === "times" ? timesInWords : (seconds: number) => `${Number(seconds.toFixed(2))} s`;
      return [field, new Slider(label, { min, max, step }, inWords, (value) => setPace({ [field]: value }))];
    };
    this.sliders = [
      slider("beat_s", "Each way takes", 0.2, 4, 0.05),
      slider("pause_s", "Rest at the start", 0, 2, 0.05),
      slider("times", "To be made", 1, 10, 1),
    ];
    this.dom = h(
      "div",
      { class: "movement" },
      h("div", { class: "row", role: "radiogroup", "aria-label": "The figure" }, ...labels),
      h("div", { class: "sliders" }, ...this.sliders.map(([, slider]) => slider.dom)),
    );
  }

  /** Without a `pace` there is no movement, and the controls are hidden. */
  show(showing: Showing, pace?: Pace): void {
    this.dom.hidden = !pace;
    if (!pace) return;
    for (const [own, radio] of this.radios) radio.checked = own === showing;
    for (const [field, slider] of this.sliders) slider.show(pace[field]);
  }
}

function timesInWords(times: number): string {
  return ["once", "twice"][times - 1] ?? `${times} times`;
}
