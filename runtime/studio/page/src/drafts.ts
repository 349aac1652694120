/**
 * The games that this browser keeps. Scripts go to localStorage, which has them before a key's event is over,
 * and so before a tab can close. Sounds and pictures are too large for it, and go to IndexedDB.
 */

import { createStore, del, get, set, type UseStore } from "idb-keyval";
import type { Files } from "./engine";
import type { Sketch } from "./protocol";

export type Draft = {
  format: 1;
  id: string;
  name: string;
  source: string;
  bookmarks: number[];
  /** A posture that is being made. */
  sketch?: Sketch;
  /** When it, and its files, last changed. */
  changed: number;
  filesChanged: number;
};

const PREFIX = "playwall.game.";
const CURRENT = "playwall.current";
let database: UseStore | undefined;
const filesStore = (): UseStore => (database ??= createStore("playwall", "files"));

/** The latest first. A browser that keeps nothing has none. */
export function all(): Draft[] {
  try {
    const kept = Object.keys(localStorage).flatMap((key) => parse(key, localStorage.getItem(key)) ?? []);
    const current = localStorage.getItem(CURRENT);
    return kept.sort((a, b) => Number(b.id === current) - Number(a.id === current) || b.changed - a.changed);
  } catch {
    return [];
  }
}

/** False if the browser would not keep it. */
export function store(game: Draft): boolean {
  try {
    localStorage.setItem(PREFIX + game.id, JSON.stringify(game));
    localStorage.setItem(CURRENT, game.id);
    return true;
  } catch {
    return false;
  }
}

export async function storeFiles(id: string, files: Files): Promise<void> {
  await set(id, files, filesStore());
}

export async function filesOf(game: Draft): Promise<Files> {
  return (game.filesChanged && (await get<Files>(game.id, filesStore()))) || new Map();
}

export async function discard(id: string): Promise<void> {
  localStorage.removeItem(PREFIX + id);
  await del(id, filesStore());
}

/** Calls `listener` when another tab changes a game. */
export function watch(listener: (game: Draft) => unknown): void {
  addEventListener("storage", ({ key, newValue }) => {
    const game = parse(key ?? "", newValue);
    if (game) listener(game);
  });
}

function parse(key: string, text: string | null): Draft | undefined {
  try {
    const game = key.startsWith(PREFIX) ? (JSON.parse(text ?? "") as Draft) : undefined;
    return game?.format === 1 ? game : undefined;
  } catch {
    return undefined;
  }
}
