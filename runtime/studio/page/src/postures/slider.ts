/** A slider with its value beside it in words. */

import { h } from "../dom";

export type Scale = { min: number; max: number; step: number };

export class Slider {
  readonly dom: HTMLElement;
  private readonly input: HTMLInputElement;
  private readonly words = h("span", { "aria-hidden": "true" });

  constructor(
    label: string,
    scale: Scale,
    private readonly inWords: (value: number) => string,
    moved: (value: number) => void,
  ) {
    const oninput = (): void => moved(this.input.valueAsNumber);
    this.input = h("input", { type: "range", "aria-label": label, ...scale, oninput });
    this.dom = h("label", { class: "slider" }, label, " ", this.words, this.input);
  }

  /** A value beyond the scale is still shown in words. */
  show(value: number): void {
    this.input.valueAsNumber = value;
    this.words.textContent = this.inWords(value);
    this.input.setAttribute("aria-valuetext", this.inWords(value));
  }
}
