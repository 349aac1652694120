/** A visit's activities as rows, each with the controls that change it. */

import { button, type Child, h } from "../dom";
import { changeCover } from "../pictures/covers";
import type { Activity } from "../protocol";
import type { Catalogue } from "./games";
import { gamesOf, withGames } from "./activities";

/** Makes a change to a copy of the list. `focus` names the control that should then have the focus. */
export type Edit = (change: (activities: Activity[]) => void, focus?: string) => void;

export function activityRow(activities: Activity[], at: number, catalogue: Catalogue, edit: Edit): Child {
  const activity = activities[at];
  if (!activity) return null;
  const control = (symbol: string, what: string, action: () => void, disabled = false): Node =>
    button(symbol, action, { "aria-label": `${what} ${at + 1}`, title: what, id: idOf(what, at), disabled });
  const move = (what: string, to: number) => (): void =>
    edit((list) => list.splice(to, 0, ...list.splice(at, 1)), idOf(what, to));
  const remove = (): void => edit((list) => list.splice(at, 1), idOf("Remove activity", at));
  return h(
    "li",
    {},
    h("span", { class: "what" }, ...contents(activity, at, catalogue, edit)),
    activity.kind !== "reward" && minutesField(activity.minutes, at, edit),
    control("↑", "Bring forward activity", move("Bring forward activity", at - 1), at === 0),
    control("↓", "Put back activity", move("Put back activity", at + 1), at === activities.length - 1),
    control("✕", "Remove activity", remove),
  );
}

function contents(activity: Activity, at: number, catalogue: Catalogue, edit: Edit): Child[] {
  if (activity.kind === "break") return [catalogue.art("break"), "Break"];
  if (activity.kind === "reward") return [catalogue.art("reward"), "The child's own reward"];
  const games = gamesOf(activity);
  const replace = (next: Activity): void => edit((list) => list.splice(at, 1, next));
  const gameButton = (key: string, place: number): Node => {
    const onclick = async (): Promise<void> => {
      const chosen = await catalogue.pick(`Which game, in place of ${catalogue.titleOf(key)}?`, games);
      if (chosen) replace(withGames(activity, (game, where) => (where === place ? chosen : game)));
    };
    const attributes = { onclick, title: "Change this game", id: idOf(`game ${place}`, at) };
    return h("button", attributes, catalogue.cover(key), catalogue.titleOf(key));
  };
  const shown = games.flatMap((key, place) => [place > 0 && "or", gameButton(key, place)]);
  const changePicture = async (): Promise<void> => {
    const [old, pictured] = (await changeCover(games, catalogue.project)) ?? [];
    if (!pictured) return;
    const next = withGames(activity, (game) => (game === old ? pictured : game));
    edit((list) => list.splice(at, 1, next), idOf("picture", at));
  };
  const about = "Show a photo or symbol of your own for it";
  const pictureLink = button("Picture", changePicture, { class: "link", id: idOf("picture", at), title: about });
  if (activity.kind === "game") return [...shown, pictureLink];

  const isFull = games.length >= catalogue.parts.mostChoices;
  const addOrDrop = async (): Promise<void> => {
    if (isFull) return replace({ ...activity, games: games.slice(0, -1) });
    const chosen = await catalogue.pick("The third game", games);
    if (chosen) replace({ ...activity, games: [...games, chosen] });
  };
  const label = isFull ? "Only two" : "Add a third";
  return [...shown, button(label, addOrDrop, { class: "link", id: idOf("third", at) }), pictureLink];
}

function minutesField(minutes: number, at: number, edit: Edit): Node {
  const field = h("input", {
    type: "number",
    min: 0,
    step: "any",
    value: minutes,
    id: idOf("minutes", at),
    "aria-label": `Minutes of activity ${at + 1}`,
  });
  field.addEventListener("input", () => {
    const length = field.valueAsNumber || 0;
    edit((list) => {
      const activity = list[at];
      if (activity && activity.kind !== "reward") activity.minutes = length;
    });
  });
  return h("span", { class: "minutes" }, field, " min");
}

function idOf(what: string, at: number): string {
  return `visit-${at}-${what.toLowerCase().replaceAll(" ", "-")}`;
}
