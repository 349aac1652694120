/** Undo and Redo for the whole page: their buttons, their keys, and where one step ends and the next begins. */

import { button, fill, h } from "./dom";
import type { Direction } from "./history";
import type { Workspace } from "./keeping/workspace";
import type { Project } from "./project";
import type { Tabs } from "./tabs";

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
  const take = (direction: Direction): void => {
    const what = takeStep(direction, project, tabs);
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
      const what = nearest(direction, project).history.next(direction)?.what;
      // A disabled button would drop the keyboard's focus when the last step is taken.
      buttons[direction].setAttribute("aria-disabled", String(!what));
      buttons[direction].title = `${what ? `${name} ${what}` : name} (${modifier}+${key})`;
    }
  };

  project.recorded.on(() => project.visits.history.recordElsewhere());
  project.visits.recorded.on(() => project.history.recordElsewhere());
  for (const workspace of [project, project.visits]) {
    workspace.opened.on(refresh);
    workspace.recorded.on(refresh);
  }
  listenForKeys(take);
  endStepsBetweenGestures(project);
  return [buttons.undo, buttons.redo, remark];
}

function nothingTo(direction: Direction): string {
  return direction === "undo" ? "There is nothing to undo. Look under Earlier versions." : "There is nothing to redo.";
}

/** The open game and the open visit have one history between them. This is the one that has its next step. */
function nearest(direction: Direction, project: Project): Workspace {
  const orderIn = ({ history }: Workspace): number => history.next(direction)?.order ?? 0;
  return orderIn(project.visits) > orderIn(project) ? project.visits : project;
}

/** Takes a step, brings the place where it shows into view, and returns what it was. */
function takeStep(direction: Direction, project: Project, tabs: Tabs): string | undefined {
  const { source } = project.game;
  const workspace = nearest(direction, project);
  const step = workspace.takeStep(direction);
  const isScriptHidden = document.body.classList.contains("blocks");
  let label = step?.panel ?? (isScriptHidden && source !== project.game.source ? "Try it" : undefined);
  if (workspace === project.visits) label = "Visit";
  const panel = tabs.panels.find((it) => it.label === label);
  if (panel?.dom.hidden) tabs.show(panel, !!document.activeElement?.closest("#panels"));
  return step?.what;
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
  const workspaces = [project, project.visits];
  const endStep = (): void => workspaces.forEach(({ history }) => history.endStep());
  for (const { recorded } of workspaces) recorded.on(() => (changedAt = Date.now()));
  for (const type of ["pointerdown", "drop", "focusin"]) {
    addEventListener(type, endStep, true);
  }
  const onKey = ({ key, target }: KeyboardEvent): void => {
    const pressesButton = key === " " && target instanceof Element && target.matches("button, [type=checkbox]");
    if (key === "Enter" || pressesButton || Date.now() - changedAt > PAUSE_MS) endStep();
  };
  addEventListener("keydown", onKey, true);
}
