/** Marks the rule that has just fired. */

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { Range } from "../protocol";

const fired = StateEffect.define<Range | null>();
const mark = Decoration.mark({ class: "acta-fired" });

export const playingRule = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, docChanged }) {
    const rule = effects.findLast((effect) => effect.is(fired))?.value;
    if (rule === undefined && !docChanged) return marks;
    return rule ? Decoration.set(mark.range(...rule)) : Decoration.none;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function showRule(view: EditorView, rule: Range | null): void {
  // The editor does not scroll while it has the focus, because somebody is working in it.
  const scroll = rule && !view.hasFocus ? [EditorView.scrollIntoView(rule[0], { yMargin: 80 })] : [];
  view.dispatch({ effects: [fired.of(rule), ...scroll] });
}
