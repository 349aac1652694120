/** Colours, folds, matching brackets and indentation, all from the real parser. */

import { foldService, indentService } from "@codemirror/language";
import { EditorState, type Extension, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Engine } from "../engine";
import type { Range } from "../protocol";

export function syntax(engine: Engine): Extension {
  const parse = (state: EditorState): Range[] => engine.text("edit", { source: state.doc.toString() });
  /** The range of each pair of brackets. Updating this field is also what tells the engine of each edit. */
  const pairs = StateField.define<Range[]>({
    create: parse,
    update: (known, change) => (change.docChanged ? engine.text("edit", { source: change.newDoc.toString() }) : known),
  });

  const colourMarks = (view: EditorView): DecorationSet => {
    const found = engine.text("colours", { from: view.viewport.from, to: view.viewport.to });
    return Decoration.set(
      found.map(([[from, to], colour]) => Decoration.mark({ class: `acta-${colour}` }).range(from, to)),
    );
  };
  const colours = ViewPlugin.define(
    (view) => ({
      marks: colourMarks(view),
      update(update) {
        if (update.docChanged || update.viewportChanged) this.marks = colourMarks(update.view);
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );

  const bracketMark = Decoration.mark({ class: "acta-partner" });
  const matchingBrackets = EditorView.decorations.compute([pairs, "selection"], (state) => {
    const at = state.selection.main.head;
    const pair = state.field(pairs).find(([from, to]) => [from, from + 1, to - 1, to].includes(at));
    if (!pair) return Decoration.set([]);
    const [from, to] = pair;
    return Decoration.set([bracketMark.range(from, from + 1), bracketMark.range(to - 1, to)]);
  });

  const folds = foldService.of((state, start, end) => {
    const pair = state.field(pairs).findLast(([from, to]) => start <= from && from < end && to > end);
    return pair ? { from: pair[0] + 1, to: pair[1] - 1 } : null;
  });

  const indentation = indentService.of((context, at) => {
    const open = context.state.field(pairs).find(([from, to]) => from < at && at < to);
    if (!open) return null;
    const closes = /^\s*[})]/.test(context.textAfterPos(at));
    return context.lineIndent(open[0], -1) + (closes ? 0 : context.unit);
  });

  const languageData = {
    commentTokens: { line: "//" },
    closeBrackets: { brackets: ["(", "{", '"'] },
    indentOnInput: /^\s*}$/,
  };
  return [pairs, colours, matchingBrackets, folds, indentation, EditorState.languageData.of(() => [languageData])];
}
