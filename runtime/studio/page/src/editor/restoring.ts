/** Puts the script of another moment into the editor, after Undo, Redo or going back to a version. */

import { Annotation } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Work } from "../drafts";
import { setBookmarks } from "./bookmarks";

/** Marks a transaction that follows the project, and so must not be recorded as an edit. */
export const restoring = Annotation.define<true>();

/** Only the part that differs is replaced, so that folds elsewhere stay and the cursor shows what has changed. */
export function restore(view: EditorView, { source, bookmarks }: Work): void {
  const before = [...view.state.doc.toString()];
  const after = [...source];
  const shorter = Math.min(before.length, after.length);
  let sameAtStart = 0;
  while (sameAtStart < shorter && before[sameAtStart] === after[sameAtStart]) sameAtStart += 1;
  let sameAtEnd = 0;
  while (sameAtStart + sameAtEnd < shorter && before.at(-1 - sameAtEnd) === after.at(-1 - sameAtEnd)) sameAtEnd += 1;

  const middleOf = (letters: string[]): string => letters.slice(sameAtStart, letters.length - sameAtEnd).join("");
  const from = before.slice(0, sameAtStart).join("").length;
  const to = from + middleOf(before).length;
  const insert = view.state.toText(middleOf(after));
  const edit = { changes: { from, to, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true };
  const isSame = from === to && insert.length === 0;
  view.dispatch({ ...(isSame ? {} : edit), effects: setBookmarks.of(bookmarks), annotations: restoring.of(true) });
}
