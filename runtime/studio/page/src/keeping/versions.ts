/** Earlier versions and deleted games, and the bounds on the room that they take. A visit counts as a game here. */

import * as drafts from "../drafts";
import type { Draft } from "../drafts";
import * as media from "./media";

/** A game has at most this many versions. */
export const MOST_VERSIONS = 50;
/** This many of a game's newest versions are not thinned out. */
const RECENT_VERSIONS = 20;
/** All versions and deleted games together have at most this much text. Browsers allow about five million. */
export const MOST_CHARACTERS = 2e6;
/** They have at most this many bytes of pictures and sounds that no game in My games has. */
export const MOST_MEDIA_BYTES = 500e6;

/** Lists a game's versions from newest to oldest. */
export function of(game: Draft): Draft[] {
  return drafts.inList("version").filter((version) => drafts.familyOf(version) === drafts.familyOf(game));
}

/** Keeps `draft` as a version, unless it is one already. Throws if the browser refuses. */
export function keep(draft: Draft, occasion: string): void {
  if (drafts.has("version", draft)) return;
  drafts.add("version", { ...draft, occasion });
  thinOut(of(draft));
  holdToBounds();
}

/** Moves a game to the deleted games. Throws, and leaves the game, if the browser has no room for that. */
export function discard(game: Draft): void {
  drafts.add("deleted", { ...game, changed: Date.now() });
  drafts.remove(drafts.kindOf(game), game);
  holdToBounds();
}

export function bringBack(game: Draft): void {
  drafts.add(drafts.kindOf(game), game);
  drafts.remove("deleted", game);
}

/** Deletes a game for good. Its versions go too, unless a copy of the game shares them. */
export function erase(list: drafts.List, game: Draft): void {
  drafts.remove(list, game);
  const others = [...drafts.inList(drafts.kindOf(game)), ...drafts.inList("deleted")];
  const isShared = others.some((other) => drafts.familyOf(other) === drafts.familyOf(game));
  if (!isShared) for (const version of of(game)) drafts.remove("version", version);
  void sweep();
}

export function eraseAllVersions(): void {
  for (const version of drafts.inList("version")) drafts.remove("version", version);
  void sweep();
}

/** Frees the pictures and sounds that no game or version has any longer. */
export async function sweep(): Promise<void> {
  const keysInUse = (): Set<string> => {
    const everything = [...drafts.inList("game"), ...drafts.inList("version"), ...drafts.inList("deleted")];
    // With no drafts at all, the cause may be that they cannot be read.
    if (everything.length === 0) throw new Error("no draft can be read");
    return new Set(mediaOf(everything).keys());
  };
  try {
    await media.sweep(keysInUse);
  } catch {
    // The files stay until the next sweep.
  }
}

/** Drops the older version that follows soonest on the one before it, so that those left are spread over time. */
function thinOut(versions: Draft[]): void {
  if (versions.length <= MOST_VERSIONS) return;
  const older = versions.slice(RECENT_VERSIONS);
  const gaps = older.map((version, at) => version.changed - (older[at + 1]?.changed ?? 0));
  const closest = older[gaps.indexOf(Math.min(...gaps))];
  if (!closest) return;
  drafts.remove("version", closest);
  if (mediaOf([closest]).size > 0) void sweep();
}

function holdToBounds(): void {
  const inGames = mediaOf(drafts.inList("game"));
  const ownMedia = (some: Draft[]): [string, number][] => [...mediaOf(some)].filter(([key]) => !inGames.has(key));
  // Each list is oldest first, and a deleted game is the last to go.
  const past = new Set([...drafts.inList("version").reverse(), ...drafts.inList("deleted").reverse()]);
  const countBefore = past.size;
  const dropOneOf = (candidates: Draft[]): number => {
    const dropped = leastMissed(candidates);
    past.delete(dropped);
    drafts.remove(dropped.occasion ? "version" : "deleted", dropped);
    return JSON.stringify(dropped).length;
  };

  let characters = JSON.stringify([...past]).length;
  while (characters > MOST_CHARACTERS && past.size > 0) characters -= dropOneOf([...past]);
  while (ownMedia([...past]).reduce((sum, [, size]) => sum + size, 0) > MOST_MEDIA_BYTES) {
    dropOneOf([...past].filter((draft) => ownMedia([draft]).length > 0));
  }
  if (past.size < countBefore) void sweep();
}

/** Chooses the first draft of the game that has the most. So work on one game does not push out the others. */
function leastMissed(candidates: Draft[]): Draft {
  const counts = new Map<string, number>();
  for (const family of candidates.map(drafts.familyOf)) counts.set(family, (counts.get(family) ?? 0) + 1);
  const countOf = (draft: Draft): number => counts.get(drafts.familyOf(draft)) ?? 0;
  return candidates.reduce((chosen, draft) => (countOf(draft) > countOf(chosen) ? draft : chosen));
}

/** The size of the file under each key that these drafts list. Format 1 does not say its sizes. */
function mediaOf(some: Draft[]): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const draft of some) {
    if (draft.filesChanged) sizes.set(draft.id, 0);
    for (const file of draft.files ?? []) if ("key" in file) sizes.set(file.key, file.size);
  }
  return sizes;
}
