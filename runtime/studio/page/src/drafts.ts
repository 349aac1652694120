/**
 * The games that this browser stores. Scripts go to localStorage, which writes synchronously, so closing the tab
 * loses no keystroke. Sounds and pictures are too large for it, and go to IndexedDB.
 */

import { createStore, del, get, set, type UseStore } from "idb-keyval";
import type { Files } from "./engine";
import type { Sketch, Wish } from "./protocol";

/** What has been set in the Plan panel. */
export type Planning = { wish: Wish; seed: number };

/** Earlier releases have stored drafts with these fields, so their names must not change. */
export type Draft = {
  format: 1;
  id: string;
  name: string;
  source: string;
  bookmarks: number[];
  /** A posture that is being made. */
  sketch?: Sketch;
  planning?: Planning;
  /** When the draft last changed, in milliseconds since 1970. */
  changed: number;
  /** When its files last changed, or 0 if it has never had any. */
  filesChanged: number;
};

const PREFIX = "playwall.game.";
const CURRENT = "playwall.current";
let database: UseStore | undefined;

function filesStore(): UseStore {
  database ??= createStore("playwall", "files");
  return database;
}

/** Lists the current draft first, and then the others from newest to oldest. It is empty if storage is blocked. */
export function all(): Draft[] {
  try {
    const drafts = Object.keys(localStorage).flatMap((key) => parse(key, localStorage.getItem(key)) ?? []);
    const current = localStorage.getItem(CURRENT);
    return drafts.sort((a, b) => Number(b.id === current) - Number(a.id === current) || b.changed - a.changed);
  } catch {
    return [];
  }
}

/** Stores a draft and makes it the current one. Returns false if the browser refuses. */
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
  if (!game.filesChanged) return new Map();
  const files = await get<Files>(game.id, filesStore());
  return files ?? new Map();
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
  if (!key.startsWith(PREFIX)) return undefined;
  try {
    const game = JSON.parse(text ?? "") as Draft | null;
    return game?.format === 1 ? game : undefined;
  } catch {
    return undefined;
  }
}
