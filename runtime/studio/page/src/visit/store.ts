/**
 * The visits that this browser stores. A visit belongs to no one game, so it has its own steps to undo. Each change
 * reads the visit afresh and writes it at once, so that it builds on what another tab has stored.
 */

import type { Draft } from "../drafts";
import { Refusal } from "../engine";
import type { Activity, VisitList } from "../protocol";

export type Version = { name: string; list: VisitList };

/** Browsers store visits with these fields, so their names must not change. */
export type StoredVisit = Version & {
  format: 1;
  id: string;
  /** When it was last changed or chosen, in milliseconds since 1970. */
  used: number;
  /** The versions that Undo goes back to, and those that Redo goes on to. The nearest is last. */
  earlier: Version[];
  later: Version[];
};

const PREFIX = "playwall.visit.";
const OWN = "own:";
const MOST_STEPS = 100;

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

/** Lists the visits, with the one that was used last first. It is empty if storage is blocked. */
export function all(): StoredVisit[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => find(key.slice(PREFIX.length)) ?? []).sort((a, b) => b.used - a.used);
  } catch {
    return [];
  }
}

export function find(id: string): StoredVisit | undefined {
  try {
    const visit = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null") as StoredVisit | null;
    return visit?.format === 1 ? visit : undefined;
  } catch {
    return undefined;
  }
}

/** Stores a new visit, or chooses the stored one that is just the same. */
export function add(name: string, list: VisitList): void {
  const isTheSame = (visit: StoredVisit): boolean =>
    visit.name === name && JSON.stringify(visit.list) === JSON.stringify(list);
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  store(all().find(isTheSame) ?? { format: 1, id, name, list, used: 0, earlier: [], later: [] });
}

/** Stores `visit` as the one that was used last. */
export function store(visit: StoredVisit): void {
  const used = Math.max(Date.now(), (all()[0]?.used ?? 0) + 1);
  try {
    localStorage.setItem(PREFIX + visit.id, JSON.stringify({ ...visit, used }));
  } catch {
    throw new Refusal("this browser cannot keep the visit; let it store this page's data, or delete an old game");
  }
}

/** With `continuesStep`, Undo takes this change back together with the one before. */
export function change(visit: StoredVisit, part: Partial<Version>, continuesStep = false): void {
  const earlier = continuesStep ? visit.earlier : [...visit.earlier, versionOf(visit)].slice(-MOST_STEPS);
  store({ ...visit, ...part, earlier, later: [] });
}

export function undo(visit: StoredVisit): void {
  const version = visit.earlier.at(-1);
  if (!version) return;
  store({ ...visit, ...version, earlier: visit.earlier.slice(0, -1), later: [...visit.later, versionOf(visit)] });
}

export function redo(visit: StoredVisit): void {
  const version = visit.later.at(-1);
  if (!version) return;
  store({ ...visit, ...version, earlier: [...visit.earlier, versionOf(visit)], later: visit.later.slice(0, -1) });
}

export function discard(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

function versionOf({ name, list }: Version): Version {
  return { name, list };
}
