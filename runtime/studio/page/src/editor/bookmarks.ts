/** Bookmarks on the script's lines. */

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { type EditorView, gutter, GutterMarker } from "@codemirror/view";
import { h } from "../dom";

const marker = new (class extends GutterMarker {
  override toDOM(): Node {
    return h("span", { class: "bookmark" }, "★");
  }
})();
const toggle = StateEffect.define<number>();
export const setBookmarks = StateEffect.define<number[]>();

/** The start of each marked line, in order. */
const starts = StateField.define<number[]>({
  create: () => [],
  update(known, { changes, effects, newDoc, docChanged }) {
    if (!docChanged && effects.length === 0) return known;
    const marked = new Set(known.map((at) => newDoc.lineAt(changes.mapPos(at, 1)).from));
    for (const effect of effects) {
      if (effect.is(setBookmarks)) return effect.value.filter((at) => at <= newDoc.length);
      if (!effect.is(toggle)) continue;
      if (marked.has(effect.value)) marked.delete(effect.value);
      else marked.add(effect.value);
    }
    return [...marked].sort((a, b) => a - b);
  },
});

export function bookmarks(known: number[]): Extension {
  return [
    starts.init((state) => known.filter((at) => at <= state.doc.length)),
    gutter({
      class: "bookmarks",
      markers: ({ state }) => RangeSet.of(bookmarked(state).map((at) => marker.range(at))),
      domEventHandlers: { mousedown: (view, line) => toggleAt(view, line.from) },
    }),
  ];
}

export function bookmarked(state: EditorState): number[] {
  return state.field(starts);
}

export function toggleBookmark(view: EditorView): boolean {
  return toggleAt(view, view.state.doc.lineAt(view.state.selection.main.head).from);
}

export function nextBookmark(view: EditorView): boolean {
  const all = bookmarked(view.state);
  const anchor = all.find((at) => at > view.state.selection.main.head) ?? all[0];
  if (anchor !== undefined) view.dispatch({ selection: { anchor }, scrollIntoView: true });
  return true;
}

function toggleAt(view: EditorView, start: number): boolean {
  view.dispatch({ effects: toggle.of(start) });
  return true;
}
