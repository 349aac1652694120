/**
 * Stores a game's files. A short text goes into the draft itself, so that an edit of a task or a world is stored as
 * promptly as a keystroke. Any other file goes to IndexedDB once, and each draft and version that has it lists its key.
 * Under a key is a map from names to bytes, because drafts of format 1 have all their files under one key.
 */

import { createStore, delMany, get, keys, update, type UseStore } from "idb-keyval";
import { type Bytes, type Files, isText } from "../engine";

/** In `text`, each character stands for one byte. */
export type StoredFile = { name: string; text: string } | { name: string; key: string; size: number };

const SHORT_TEXT_BYTES = 32_000;
/** A file this young is never swept away, because the tab that stored it may be about to list it. */
const YOUNG_MS = 60_000;

/** The key of each file that has been loaded or stored. */
const knownKeys = new WeakMap<Bytes, string>();
let database: UseStore | undefined;

function filesStore(): UseStore {
  database ??= createStore("playwall", "files");
  return database;
}

export function isShortText(name: string, bytes: Bytes): boolean {
  return (isText(name) || name.endsWith(".tune")) && bytes.length <= SHORT_TEXT_BYTES;
}

/** How a draft lists a file. One that is not a short text must have been loaded or stored. */
export function entryOf(name: string, bytes: Bytes): StoredFile {
  if (isShortText(name, bytes)) return { name, text: String.fromCharCode(...bytes) };
  return { name, key: keyOf(bytes), size: bytes.length };
}

export async function store(name: string, bytes: Bytes): Promise<void> {
  await update<Files>(keyOf(bytes), (files) => new Map(files).set(name, bytes), filesStore());
}

export async function load(listed: StoredFile[]): Promise<Files> {
  const files: Files = new Map();
  const loaded = new Map<string, Files>();
  for (const file of listed) {
    if ("text" in file) {
      files.set(
        file.name,
        Uint8Array.from(file.text, (letter) => letter.charCodeAt(0)),
      );
      continue;
    }
    const underKey = loaded.get(file.key) ?? (await loadAllUnder(file.key));
    loaded.set(file.key, underKey);
    const bytes = underKey.get(file.name);
    if (bytes) files.set(file.name, bytes);
  }
  return files;
}

export async function loadAllUnder(key: string): Promise<Files> {
  const files = (await get<Files>(key, filesStore())) ?? new Map<string, Bytes>();
  for (const bytes of files.values()) knownKeys.set(bytes, key);
  return files;
}

/** Deletes the files whose keys `keysInUse` does not give. */
export async function sweep(keysInUse: () => Set<string>): Promise<void> {
  const stored = await keys<string>(filesStore());
  const inUse = keysInUse();
  const unused = stored.filter((key) => !inUse.has(key) && Date.now() - parseInt(key) > YOUNG_MS);
  await delMany(unused, filesStore());
}

/** A new key begins with the time. */
function keyOf(bytes: Bytes): string {
  const key = knownKeys.get(bytes) ?? [Date.now(), ...crypto.getRandomValues(new Uint32Array(2))].join("-");
  knownKeys.set(bytes, key);
  return key;
}
