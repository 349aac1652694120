/** Undo and Redo for the whole page: their buttons, their keys, and where one step ends and the next begins. */

import { button, fill, h } from "./dom";
import type { Direction } from "./history";
import type { Project } from "./project";
import type { Steps, Tabs } from "./tabs";

/** A key that is pressed this long after the last change begins a new step, in milliseconds. */
const PAUSE_MS = 1000;
/** What is typed in these is not yet part of the game, so they keep the browser's own undo. */
const SCRATCH_FIELDS = ".cm-search input, input[type=search], .blocklyHtmlInput";
const LABELS = {
  undo: { name: "Undo", done: "Undid", key: "Z" },
  redo: { name: "Redo", done: "Redid", key: "Y" },
};

export function undoButtons(project: Project, tabs: Tabs): Node[] {
  const remark = h("div", { id: "undone", role: "status" });
  const gameSteps = stepsOfGame(project, tabs);
  /** A panel whose work is no part of the game has its own steps. They are used until the game is next changed. */
  let steps = gameSteps;

  const take = (direction: Direction): void => {
    const what = steps.next(direction);
    if (what) steps.take(direction);
    fill(remark, h("span", {}, what ? `${LABELS[direction].done} ${what}.` : nothingTo(direction)));
    refresh();
  };
  const buttons = {
    undo: button(LABELS.undo.name, () => take("undo")),
    redo: button(LABELS.redo.name, () => take("redo")),
  };
  const refresh = (): void => {
    const modifier = /Mac/.test(navigator.platform) ? "⌘" : "Ctrl";
    for (const direction of ["undo", "redo"] as const) {
      const { name, key } = LABELS[direction];
      const what = steps.next(direction);
      // A disabled button would drop the keyboard's focus when the last step is taken.
      buttons[direction].setAttribute("aria-disabled", String(!what));
      buttons[direction].title = `${what ? `${name} ${what}` : name} (${modifier}+${key})`;
    }
  };
  const use = (wanted: Steps): void => {
    steps = wanted;
    refresh();
  };

  project.opened.on(() => use(gameSteps));
  project.recorded.on(() => use(gameSteps));
  tabs.chosen.on((panel) => use(panel.steps ?? gameSteps));
  for (const { steps: own } of tabs.panels) own?.changed.on(() => use(own));
  listenForKeys(take);
  endStepsBetweenGestures(project);
  return [buttons.undo, buttons.redo, remark];
}

function nothingTo(direction: Direction): string {
  return direction === "undo" ? "There is nothing to undo. Look under Earlier versions." : "There is nothing to redo.";
}

/** Taking one of the game's steps brings the place where it shows into view. */
function stepsOfGame(project: Project, tabs: Tabs): Steps {
  const take = (direction: Direction): void => {
    const { source } = project.game;
    const step = project.takeStep(direction);
    const isScriptHidden = document.body.classList.contains("blocks");
    const label = step?.panel ?? (isScriptHidden && source !== project.game.source ? "Try it" : undefined);
    const panel = tabs.panels.find((it) => it.label === label);
    if (panel?.dom.hidden && !panel.steps) tabs.show(panel, !!document.activeElement?.closest("#panels"));
  };
  return { next: (direction) => project.history.next(direction)?.what, take, changed: project.recorded };
}

function listenForKeys(take: (direction: Direction) => void): void {
  let isDragging = false;
  for (const type of ["pointermove", "pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) => (isDragging = event.buttons !== 0), true);
  }
  const answer = (event: Event, direction: Direction | undefined): void => {
    if (!direction || !(event.target instanceof Element)) return;
    if (event.target.closest(`dialog, ${SCRATCH_FIELDS}`)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!isDragging && !document.querySelector("dialog")) take(direction);
  };
  addEventListener("keydown", (event) => answer(event, directionOfKey(event)), true);
  // These come from the browser's Edit menu.
  const directions: Record<string, Direction> = { historyUndo: "undo", historyRedo: "redo" };
  addEventListener("beforeinput", (event) => answer(event, directions[event.inputType]), true);
}

function directionOfKey({ key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): Direction | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  // On a keyboard with another alphabet, a key is known by its place.
  const letter = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (letter === "Z") return shiftKey ? "redo" : "undo";
  return letter === "Y" ? "redo" : undefined;
}

/** All that follows from one click, drag or drop is one step. So is a run of keys, up to a pause or a new line. */
function endStepsBetweenGestures(project: Project): void {
  let changedAt = 0;
  project.recorded.on(() => (changedAt = Date.now()));
  for (const type of ["pointerdown", "drop", "focusin"]) {
    addEventListener(type, () => project.history.endStep(), true);
  }
  const onKey = ({ key, target }: KeyboardEvent): void => {
    const pressesButton = key === " " && target instanceof Element && target.matches("button, [type=checkbox]");
    if (key === "Enter" || pressesButton || Date.now() - changedAt > PAUSE_MS) project.history.endStep();
  };
  addEventListener("keydown", onKey, true);
}
