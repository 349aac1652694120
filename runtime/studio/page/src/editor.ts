/** The script's editor, with its tools above it. */

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { foldGutter, foldKeymap, indentOnInput, indentUnit } from "@codemirror/language";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  type Command,
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { button, h } from "./dom";
import { assistance, goToDefinition, rename, tidy } from "./editor/assistance";
import { bookmarked, bookmarks, nextBookmark, toggleBookmark } from "./editor/bookmarks";
import { playingRule, showRule } from "./editor/playing";
import { problemList } from "./editor/problems";
import { restore, restoring } from "./editor/restoring";
import { syntax } from "./editor/syntax";
import type { Project } from "./project";

type Tool = [label: string, key: string, run: Command];

/** `showForm` is the button that puts the form in the script's place. */
export function editor(project: Project, showForm: HTMLElement): HTMLElement {
  const tools: Tool[] = [
    ["Find", "Mod-f", openSearchPanel],
    ["Tidy", "Shift-Alt-f", tidy(project)],
    ["Rename", "F2", rename(project)],
    ["Bookmark", "Mod-b", toggleBookmark],
    ["Next bookmark", "Mod-j", nextBookmark],
  ];
  const extensions = editorExtensions(project, tools);
  const view = new EditorView();
  project.opened.on(() => {
    const { source, bookmarks: lines } = project.game;
    view.setState(EditorState.create({ doc: source, extensions: [bookmarks(lines), extensions] }));
    view.scrollDOM.scrollTo(0, 0);
  });
  project.reveal.on(([from, to]) => {
    if (to > view.state.doc.length) return;
    // The selection runs backwards, so that the cursor is at the start of the range.
    view.dispatch({ selection: { anchor: to, head: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.focus();
  });
  project.playing.on(({ rule }) => showRule(view, rule));
  for (const signal of [project.restored, project.revised]) signal.on(() => restore(view, project.game));

  const toolbar = h("div", { class: "row tools" }, ...tools.map((tool) => toolButton(tool, view)), showForm);
  return h("section", { id: "script", "aria-label": "Script" }, toolbar, view.dom, problemList(project, view));
}

function toolButton([label, key, run]: Tool, view: EditorView): HTMLElement {
  const modifier = /Mac/.test(navigator.platform) ? "⌘" : "Ctrl";
  const title = key.replace("Mod", modifier).replace(/-/g, "+");
  const onclick = (): void => {
    view.focus();
    run(view);
  };
  return button(label, onclick, { title });
}

function editorExtensions(project: Project, tools: Tool[]): Extension {
  const { engine } = project;
  return [
    syntax(engine),
    assistance(engine),
    playingRule,
    lintGutter(),
    lineNumbers(),
    foldGutter(),
    search({ top: true }),
    indentUnit.of("    "),
    indentOnInput(),
    closeBrackets(),
    drawSelection(),
    highlightActiveLine(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "The script", tabindex: "0" }),
    EditorView.clipboardInputFilter.of((text) => engine.text("paste", { text })),
    keymap.of([
      ...tools.map(([, key, run]) => ({ key, run, preventDefault: true })),
      { key: "F8", run: nextDiagnostic },
      { key: "Mod-d", run: goToDefinition(project), preventDefault: true },
      ...[closeBracketsKeymap, defaultKeymap, searchKeymap, foldKeymap].flat(),
    ]),
    EditorView.updateListener.of((update) => {
      const isEdit = update.transactions.some((transaction) => !transaction.annotation(restoring));
      if (isEdit) record(update, project);
      if (update.selectionSet) project.cursor.emit(update.state.selection.main.head);
    }),
  ];
}

/** Keystrokes join in one step of Undo until the cursor is moved. Any other edit, such as Tidy, is a step of its own. */
function record({ state, changes, docChanged, selectionSet, transactions }: ViewUpdate, project: Project): void {
  const isKeystroke = transactions.some((it) =>
    ["input.type", "delete.backward", "delete.forward"].some((event) => it.isUserEvent(event)),
  );
  const standsAlone = (docChanged || selectionSet) && !isKeystroke;
  if (standsAlone) project.history.endStep();
  const marks = bookmarked(state);
  if (!docChanged && String(marks) === String(project.game.bookmarks)) return;
  let removedCount = 0;
  changes.iterChangedRanges((from, to) => (removedCount += to - from));
  project.edit(state.doc.toString(), marks, removedCount);
  if (standsAlone) project.history.endStep();
}
