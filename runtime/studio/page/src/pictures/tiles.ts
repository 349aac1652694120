/** Pictures as buttons in a grid. */

import { h } from "../dom";
import { addressOf, type Picture } from "./sources";

/** What each image that has not come into sight yet is to show. */
const unseen = new WeakMap<Element, Picture>();
/** Making a picture's address holds the page up for a moment, and a grid may have hundreds. */
const onSight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    const picture = unseen.get(target);
    if (!isIntersecting || !picture) continue;
    onSight.unobserve(target);
    target.setAttribute("src", addressOf(picture));
  }
});

function imageOnSight(picture: Picture): HTMLImageElement {
  const image = h("img", { alt: "" });
  unseen.set(image, picture);
  onSight.observe(image);
  return image;
}

/** Without a picture, the tile has an empty frame. */
export function tile(label: string, picture: Picture | undefined, onclick: () => unknown): HTMLButtonElement {
  const image = picture ? imageOnSight(picture) : h("span", { class: "empty", "aria-hidden": "true" }, "+");
  return h("button", { type: "button", class: "picture-tile", onclick }, image, label);
}

/** Tab stops once in the grid, and the arrow keys move about in it. */
export function grid(label: string, tiles: HTMLButtonElement[]): HTMLElement {
  const stopAt = (wanted: unknown): void => tiles.forEach((it) => (it.tabIndex = it === wanted ? 0 : -1));
  const onkeydown = (event: KeyboardEvent): void => {
    const at = tiles.findIndex((it) => it === event.target);
    const columns = tiles.filter((it) => it.offsetTop === tiles[0]?.offsetTop).length;
    const last = tiles.length - 1;
    const places: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: Math.min(at + columns, last),
      Home: 0,
      End: last,
    };
    const place = places[event.key];
    if (place === undefined) return;
    event.preventDefault();
    tiles[place]?.focus();
  };
  const onfocusin = (event: Event): void => stopAt(event.target);
  stopAt(tiles[0]);
  return h("div", { class: "picture-tiles", role: "group", "aria-label": label, onkeydown, onfocusin }, ...tiles);
}
