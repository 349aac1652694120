/** A visit's activities, and the games that they name. */

import * as drafts from "../drafts";
import type { Draft } from "../drafts";
import type { Engine } from "../engine";
import type { Activity, VisitList } from "../protocol";

const OWN = "own:";

/** What stands for one of the therapist's games in a visit. It outlasts a change of the game's name. */
export function keyOf(draft: Draft): string {
  return OWN + draft.id;
}

export function isOwn(key: string): boolean {
  return key.startsWith(OWN);
}

export function gamesOf(activity: Activity): string[] {
  if (activity.kind === "game") return [activity.game];
  return activity.kind === "choice" ? activity.games : [];
}

/** `activity`, with what `replace` makes of each of its games. */
export function withGames(activity: Activity, replace: (game: string, place: number) => string): Activity {
  if (activity.kind === "game") return { ...activity, game: replace(activity.game, 0) };
  return activity.kind === "choice" ? { ...activity, games: activity.games.map(replace) } : activity;
}

export function draftOf(key: string): Draft | undefined {
  return isOwn(key) ? drafts.all().find((draft) => keyOf(draft) === key) : undefined;
}

function nameOf(key: string): string {
  if (!isOwn(key)) return key;
  return draftOf(key)?.name ?? "a deleted game";
}

/** The gallery's titles, by the names of the built-in games. They are asked for once. */
let titles: Map<string, string> | undefined;

/** A built-in game has the title that the gallery gives it. */
export function titleOf(key: string, engine: Engine): string {
  titles ??= new Map(engine.ask("gallery", {}).map(({ name, title }) => [name, title]));
  return titles.get(key) ?? nameOf(key);
}

/** A visit in a few words, as in "Paint or Bubbles, break". */
export function summaryOf({ activities }: VisitList, engine: Engine): string {
  const titlesIn = (activity: Activity): string[] => gamesOf(activity).map((key) => titleOf(key, engine));
  return activities.map((activity) => titlesIn(activity).join(" or ") || activity.kind).join(", ");
}
