/** A visit's activities, and the games that they name. */

import * as drafts from "../drafts";
import type { Draft } from "../drafts";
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

export function nameOf(key: string): string {
  if (!isOwn(key)) return key;
  return draftOf(key)?.name ?? "a deleted game";
}

/** A visit in a few words, as in "paint or bubbles, break". */
export function summaryOf({ activities }: VisitList): string {
  return activities.map((activity) => gamesOf(activity).map(nameOf).join(" or ") || activity.kind).join(", ");
}
