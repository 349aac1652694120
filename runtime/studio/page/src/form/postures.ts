/** Postures in the form, as pictures of Max. */

import { dialog } from "../dialogs";
import { button, type Child, h } from "../dom";
import type { Engine } from "../engine";
import { grid } from "../pictures/tiles";
import { Animation } from "../postures/animation";
import { Portrait } from "../postures/portrait";
import type { Project } from "../project";
import type { Figure, FormControl, PostureCard } from "../protocol";
import type { Editing } from "./editing";

type List = Extract<FormControl, { kind: "postures" }>;

/** Max makes the movement that is being pointed at. */
const animation = new Animation();

export function postureList(id: string, list: List, label: string, editing: Editing, { engine }: Project): Child[] {
  const { names, is_shuffled } = list.value;
  const cards = engine.ask("posture-cards", {});
  const setNames = (chosen: string[]): string | undefined => editing.set(id, { names: chosen, is_shuffled });
  const item = (name: string, at: number): Node => {
    const others = names.toSpliced(at, 1);
    const action = (sign: string, what: string, result: string[], isPossible = true): Node => {
      const attributes = { "aria-label": `${what}: ${spoken(name)}`, title: what, disabled: !isPossible };
      return button(sign, () => setNames(result), attributes);
    };
    const actions = h(
      "span",
      { class: "actions" },
      !is_shuffled && action("←", "Earlier", others.toSpliced(at - 1, 0, name), at > 0),
      action("×", "Take out", others),
      !is_shuffled && action("→", "Later", others.toSpliced(at + 1, 0, name), at < others.length),
    );
    return h("li", {}, portraitOf(name, cards, engine), h("span", {}, spoken(name)), actions);
  };
  const orderButton = (text: string, shuffles: boolean): Node =>
    button(text, () => editing.set(id, { names, is_shuffled: shuffles }), {
      "aria-pressed": String(shuffles === is_shuffled),
    });
  const order = [orderButton("In this order", false), orderButton("Mixed up", true)];
  const choose = (): Promise<void> => chooseSeveral(list, label, cards, engine, setNames);
  return [
    names.length > 0
      ? h("ol", { class: "chosen-postures" }, ...names.map(item))
      : h("p", { class: "context" }, "Playwall picks the ones that suit each child."),
    button("Choose postures", choose, { class: "main" }),
    names.length > 1 && h("span", { class: "pair", role: "group", "aria-label": "The order" }, ...order),
  ];
}

export function postureButton(id: string, name: string, label: string, editing: Editing, { engine }: Project): Node {
  const cards = engine.ask("posture-cards", {});
  const choose = async (): Promise<void> => {
    const chosen = await dialog<string>(label, (close) => {
      const tiles = cards.map((card) => tileOf(card, engine, () => close(card.name)));
      return [h("div", { class: "posture-chooser" }, grid("Postures and movements", tiles))];
    });
    animation.stop();
    if (chosen) editing.set(id, chosen);
  };
  const attributes = { type: "button", class: "picture-tile", onclick: choose };
  return h("button", attributes, portraitOf(name, cards, engine), name === "" ? "Choose" : spoken(name));
}

/** The dialog stays open for as long as `accept` returns a refusal. */
async function chooseSeveral(
  { value, allowed, most }: List,
  label: string,
  cards: PostureCard[],
  engine: Engine,
  accept: (names: string[]) => string | undefined,
): Promise<void> {
  let chosen = value.names;
  const offered = cards.filter(({ name }) => allowed.length === 0 || allowed.includes(name));
  const status = h("span", { role: "status" });
  const choose = (names: string[]): void => {
    chosen = names;
    for (const [name, tile] of tiles) {
      const place = chosen.indexOf(name) + 1;
      tile.setAttribute("aria-pressed", String(place > 0));
      tile.dataset.place = String(place);
    }
    status.className = "";
    status.textContent = chosen.map(spoken).join(", ") || `Click up to ${most}, in the order that you want.`;
  };
  const toggle = (name: string): void =>
    choose(chosen.includes(name) ? chosen.filter((it) => it !== name) : [...chosen, name]);
  const tiles = new Map(offered.map((card) => [card.name, tileOf(card, engine, () => toggle(card.name))]));
  const group = (title: string, isMovement: boolean): Child[] => {
    const own = offered.flatMap((card) => (card.isMovement === isMovement ? (tiles.get(card.name) ?? []) : []));
    return own.length > 0 ? [h("h3", {}, title), grid(title, own)] : [];
  };
  choose(chosen);
  await dialog<true>(label, (close) => {
    const finish = (): void => {
      const refusal = accept(chosen);
      if (!refusal) return close(true);
      status.className = "error";
      status.textContent = refusal;
    };
    const buttons = [button("Start again", () => choose([])), button("Use these", finish, { class: "main" })];
    return [
      h("div", { class: "posture-chooser" }, ...group("Postures to hold", false), ...group("Movements", true)),
      h("p", { class: "row verdict" }, status, ...buttons),
    ];
  });
  animation.stop();
}

function tileOf(card: PostureCard, engine: Engine, onclick: () => void): HTMLButtonElement {
  const portrait = new Portrait(engine);
  const pose = (figure: Figure): void => portrait.show({ figure, is_max: true, glowing: [] });
  const move = (): void => {
    if (!card.isMovement || matchMedia("(prefers-reduced-motion)").matches) return;
    const performance = engine.ask("perform", { sketch: engine.ask("sketch", { from: card.name }) });
    if (performance) animation.perform(performance, pose);
  };
  const rest = (): void => {
    animation.stop();
    pose(card.figure);
  };
  pose(card.figure);
  const listeners = { onclick, onpointerenter: move, onfocus: move, onpointerleave: rest, onblur: rest };
  return h("button", { type: "button", class: "picture-tile", ...listeners }, portrait.dom, spoken(card.name));
}

function portraitOf(name: string, cards: PostureCard[], engine: Engine): Node {
  const card = cards.find((it) => it.name === name.toLowerCase());
  if (!card) return h("span", { class: "empty", "aria-hidden": "true" }, "?");
  const portrait = new Portrait(engine);
  portrait.show({ figure: card.figure, is_max: true, glowing: [] });
  return portrait.dom;
}

function spoken(name: string): string {
  return name.replaceAll("-", " ");
}
