/** The library of symbols. `build.ts` packs it into the page, where it lies until it is first wanted. */

import { gunzipped } from "../packed";
import type { Named } from "./search";

export type LibrarySymbol = Required<Named> & { topic: string; svg: string };

let unpacked: Promise<LibrarySymbol[]> | undefined;

export function symbols(): Promise<LibrarySymbol[]> {
  unpacked ??= unpack();
  return unpacked;
}

async function unpack(): Promise<LibrarySymbol[]> {
  const packed = document.querySelector<HTMLTemplateElement>("template#symbols")?.content.textContent ?? "";
  return (await gunzipped(packed).json()) as LibrarySymbol[];
}
