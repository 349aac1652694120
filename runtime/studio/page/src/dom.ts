/** Helpers that make elements. Text is always a text node, so that nothing a user wrote becomes markup. */

import { markFocus } from "./focus";

export type Child = Node | string | null | false | undefined;
export type Attributes = Record<string, string | number | boolean | ((event: never) => unknown)>;

/** Makes an HTML element. An attribute that is a function, such as `onclick`, becomes an event listener. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  return populate(document.createElement(tag), attributes, children);
}

export function svg<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[K] {
  return populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label: string, onclick: () => unknown, attributes: Attributes = {}): HTMLButtonElement {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function labelled(label: string, control: HTMLElement): HTMLLabelElement {
  const isCheckbox = control instanceof HTMLInputElement && control.type === "checkbox";
  return isCheckbox ? h("label", {}, control, " ", label) : h("label", {}, label, " ", control);
}

export function options(choices: [value: string, label: string][]): HTMLOptionElement[] {
  return choices.map(([value, label]) => h("option", { value }, label));
}

/** Replaces the children of `parent`. Children that are false, null or empty are left out. The focus keeps its place. */
export function fill(parent: Element, ...children: Child[]): void {
  if (parent.contains(document.activeElement)) queueMicrotask(markFocus());
  parent.replaceChildren(...children.filter((child): child is Node | string => !!child));
}

/** Fills `parent` only when `key` has changed, so that nothing in it loses the focus for no reason. */
export function refill(parent: HTMLElement, key: unknown, children: () => Child[]): void {
  const text = JSON.stringify(key);
  if (parent.dataset.key !== text) fill(parent, ...children());
  parent.dataset.key = text;
}

/** Gives `text` a capital letter, and a full stop if it needs one. */
export function sentence(text: string): string {
  const ending = /[.?!:;]$/.test(text) ? "" : ".";
  return text.charAt(0).toUpperCase() + text.slice(1) + ending;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

function populate<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}
