/** Completion, help on hover, renaming and tidying. */

import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippet,
  startCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type Command, EditorView, hoverTooltip, showPanel } from "@codemirror/view";
import { askForText, showMessage } from "../dialogs";
import { fill, h, sentence } from "../dom";
import { type Engine, Refusal } from "../engine";
import type { Project } from "../project";
import type * as protocol from "../protocol";

export function assistance(engine: Engine): Extension {
  const hover = hoverTooltip((_, at) => {
    const help = engine.text("help", { at });
    if (!help) return null;
    const dom = h("div", { class: "help" }, h("code", {}, help.title), h("div", {}, help.text));
    return { pos: help.range[0], end: help.range[1], above: true, create: () => ({ dom }) };
  });
  // The same help follows the cursor, for those who use no mouse.
  const helpLine = showPanel.of(() => {
    const dom = h("div", { class: "help-line" });
    return {
      dom,
      update({ state, selectionSet }) {
        if (!selectionSet) return;
        const help = engine.text("help", { at: state.selection.main.head });
        fill(dom, help && h("code", {}, help.title), help && ` ${help.text}`);
      },
    };
  });
  return [hover, helpLine, autocompletion({ override: [(context) => complete(context, engine)], icons: false })];
}

function complete(context: CompletionContext, engine: Engine): CompletionResult | null {
  const { range, items } = engine.text("complete", { at: context.pos });
  if (range[0] === context.pos && !context.explicit) return null;
  const typed = context.state.sliceDoc(range[0], context.pos).toLowerCase();
  // After a whole word or a closing quote, Enter should start a new line and not accept a completion.
  const isWholeText = /^".*"$/.test(typed);
  const isWholeWord = items.some((item) => !item.snippet && item.label.toLowerCase() === typed);
  if (!context.explicit && (isWholeText || isWholeWord)) return null;
  const option = (item: protocol.Completion): Completion => ({
    label: item.label,
    info: item.help || undefined,
    boost: item.kind === "text" || item.kind === "keyword" ? 1 : 0,
    apply(view, completion, from) {
      const template = item.snippet ?? item.label.replace(/[{}]/g, "\\$&");
      snippet(template)(view, completion, from, range[1]);
      // If the cursor is now between empty quotes, the names that can go there are offered at once.
      if (item.snippet?.includes('"${1}"')) startCompletion(view);
    },
  });
  return { from: range[0], options: items.map(option) };
}

export function rename({ engine }: Project): Command {
  return (view) => {
    const at = view.state.selection.main.head;
    const found = engine.text("name", { at });
    if (!found) {
      void showMessage("Rename", "First put the cursor on the name of one of your states, variables or rules.");
      return true;
    }
    const applyName = (name: string): void => view.dispatch({ changes: engine.text("rename", { at, name }) });
    void askForText("Rename", "New name", h("input", { value: found.name }), applyName).then(() => view.focus());
    return true;
  };
}

export function goToDefinition({ engine, reveal }: Project): Command {
  return (view) => {
    const found = engine.text("name", { at: view.state.selection.main.head });
    if (found) reveal.emit(found.declared);
    return true;
  };
}

export function tidy({ engine }: Project): Command {
  return (view: EditorView) => {
    try {
      view.dispatch({ changes: engine.text("format", {}) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      void showMessage("Tidy", sentence(error.message));
    }
    return true;
  };
}
