/** Whether the game is shown as a form or as its script. The browser remembers which. */

import { Signal } from "./signal";

/**
 * With "script", the therapist has asked for the script. With "visiting", it is in view only because they opened or
 * began one, so the next game from the gallery is a form again.
 */
type View = "form" | "script" | "visiting";

const KEY = "playwall.view";

export const viewChanged = new Signal<void>();
let view: View | undefined;

export function isFormInUse(): boolean {
  return currentView() === "form";
}

export function isScriptPreferred(): boolean {
  return currentView() === "script";
}

export function setView(wanted: View): void {
  view = wanted;
  try {
    localStorage.setItem(KEY, wanted);
  } catch {
    // The view then lasts until the page is closed.
  }
  viewChanged.emit();
}

/** Shows a game in this view, unless the therapist has asked for scripts. */
export function suggestView(wanted: "form" | "visiting"): void {
  if (!isScriptPreferred()) setView(wanted);
}

/**
 * The view is read when it is first needed. If a file's page uses localStorage while it is still loading, Chromium
 * sometimes gives it an empty one, and forgets all that is put there.
 */
function currentView(): View {
  view ??= storedView();
  return view;
}

/** Games that were stored before the form existed were written as scripts, so they are shown as scripts. */
function storedView(): View {
  try {
    const stored = localStorage.getItem(KEY);
    return stored === "form" || stored === "script" ? stored : "visiting";
  } catch {
    return "visiting";
  }
}
