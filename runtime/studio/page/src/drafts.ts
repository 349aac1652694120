/**
 * The games and visits that this browser stores. They go to localStorage, which writes at once, so closing the tab
 * loses no keystroke.
 *
 * localStorage has no lock, so a stored draft is never changed. Each edit stores a new revision under a new key, and
 * then removes the revision that it was made from. Two tabs that write at the same moment leave two drafts.
 */

import type { Files } from "./engine";
import * as media from "./keeping/media";
import type { Sketch, VisitList, Wish } from "./protocol";

/** What has been set in the Plan panel. */
export type Planning = { wish: Wish; seed: number };

/** What the therapist has made, apart from the game's files. */
export type Work = {
  name: string;
  source: string;
  bookmarks: number[];
  /** A posture that is being made. */
  sketch?: Sketch;
  planning?: Planning;
  /** Only a visit has this. A visit has no script and no files. */
  list?: VisitList;
};

/** Earlier releases have stored drafts with these fields, so their names must not change. */
export type Draft = Work & {
  format: 1 | 2;
  id: string;
  /** The end of the draft's key. In format 1, that is the id. */
  revision: string;
  /** In a copy that a second tab has made, this is the first game's id. The two share their earlier versions. */
  copyOf?: string;
  /** When the draft last changed, in milliseconds since 1970. */
  changed: number;
  files?: media.StoredFile[];
  /** Format 1 has this in place of `files`. Unless it is 0, IndexedDB has all the game's files under its id. */
  filesChanged?: number;
  /** In an earlier version, this says when it was kept, as in "Before removing dog.png". */
  occasion?: string;
  /** A visit of format 1 has here the versions that Undo went back to, and those that Redo went on to. */
  earlier?: Pick<Work, "name" | "list">[];
  later?: Pick<Work, "name" | "list">[];
};

export type Kind = "game" | "visit";

/** The lists that a draft can be in: My games or My visits, the earlier versions, and the deleted ones. */
export type List = Kind | "version" | "deleted";

/** The keys under which the ids of the game and the visit that were used last are stored. */
const CURRENT: Record<Kind, string> = { game: "playwall.current", visit: "playwall.current-visit" };

export function kindOf(draft: Draft): Kind {
  return draft.list ? "visit" : "game";
}

export function workOf({ name, source, bookmarks, sketch, planning, list }: Draft): Work {
  return { name, source, bookmarks, sketch, planning, list };
}

export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function newDraft(name: string, source: string): Draft {
  return { format: 2, id: randomId(), revision: randomId(), name, source, bookmarks: [], changed: Date.now() };
}

/** The id that a game shares with its copies and its earlier versions. */
export function familyOf(draft: Draft): string {
  return draft.copyOf ?? draft.id;
}

/** Lists a list's drafts from newest to oldest. It is empty if storage is blocked. */
export function inList(list: List): Draft[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefixOf(list)));
    const drafts = keys.flatMap((key) => parse(list, key, localStorage.getItem(key)) ?? []);
    return drafts.sort((a, b) => b.changed - a.changed || a.revision.localeCompare(b.revision));
  } catch {
    return [];
  }
}

/** Lists the games or the visits, with this tab's first. A new tab has the one that any tab used last. */
export function all(kind: Kind = "game"): Draft[] {
  try {
    const current = sessionStorage.getItem(CURRENT[kind]) ?? localStorage.getItem(CURRENT[kind]);
    return inList(kind).sort((a, b) => Number(b.id === current) - Number(a.id === current));
  } catch {
    return [];
  }
}

/** Notes the draft that this tab opens after a reload. With `forNewTabs`, they open it too. */
export function setCurrent(kind: Kind, { id }: Draft, forNewTabs: boolean): void {
  try {
    sessionStorage.setItem(CURRENT[kind], id);
    if (forNewTabs) localStorage.setItem(CURRENT[kind], id);
  } catch {
    // The newest one is opened instead.
  }
}

/** Whether the browser refuses to store anything, for another reason than being full. */
export function isBlocked(): boolean {
  try {
    localStorage.setItem(CURRENT.game, localStorage.getItem(CURRENT.game) ?? "");
    return false;
  } catch (error) {
    return !meansFull(error);
  }
}

export function meansFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/** Adds a number to `name` if another of this kind has that name already. */
export function unusedName(name: string, kind: Kind = "game"): string {
  const taken = new Set(all(kind).map((draft) => draft.name));
  for (let number = 1; ; number += 1) {
    const numbered = number > 1 ? `${name}-${number}` : name;
    if (!taken.has(numbered)) return numbered;
  }
}

/** Throws if the browser refuses. */
export function add(list: List, draft: Draft): void {
  localStorage.setItem(prefixOf(list) + draft.revision, JSON.stringify(draft));
}

export function remove(list: List, draft: Draft): void {
  localStorage.removeItem(prefixOf(list) + draft.revision);
}

export function has(list: List, draft: Draft): boolean {
  return localStorage.getItem(prefixOf(list) + draft.revision) !== null;
}

export function filesOf(draft: Draft): Promise<Files> {
  return draft.filesChanged ? media.loadAllUnder(draft.id) : media.load(draft.files ?? []);
}

/** Calls `listener` with each draft that another tab adds to My games or My visits, or removes from there. */
export function watch(kind: Kind, listener: (draft: Draft) => unknown): void {
  addEventListener("storage", ({ key, newValue, oldValue }) => {
    const draft = parse(kind, key ?? "", newValue ?? oldValue);
    if (draft) listener(draft);
  });
}

function prefixOf(list: List): string {
  return `playwall.${list}.`;
}

function parse(list: List, key: string, text: string | null): Draft | undefined {
  if (!key.startsWith(prefixOf(list))) return undefined;
  try {
    const { used, ...fields } = JSON.parse(text ?? "") as Draft & { used?: number };
    // A visit of format 1 has `used` in place of `changed`, and lacks the fields that only a game needs.
    const draft = used === undefined ? fields : { ...fields, source: "", bookmarks: [], changed: used };
    const revision = key.slice(prefixOf(list).length);
    return [1, 2].includes(draft.format) ? { ...draft, revision } : undefined;
  } catch {
    return undefined;
  }
}
