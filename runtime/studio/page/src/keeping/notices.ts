/** Says whether the work is being kept, and what another tab has done to it. */

import { button, fill, h } from "../dom";
import type { Project } from "../project";
import type { Keeping } from "./keeper";

const STATUSES: Record<Keeping, string> = {
  kept: "Kept in this browser",
  writing: "Keeping…",
  full: "Not kept",
  blocked: "Not kept",
};
const REFUSALS: Partial<Record<Keeping, string>> = {
  full:
    "This browser's storage is full, so it cannot keep your work. Press Save for the wall before you close the page. " +
    "To make room, delete games for good under My games.",
  blocked:
    "This browser does not let the studio store anything, so it cannot keep your work. Press Save for the wall " +
    "before you close the page, or allow site data in the browser's settings.",
};
const CLASHES = {
  changed: "This game has also been changed in another tab. Nothing is lost: My games now has both, as two games.",
  deleted: "This game was deleted in another tab. It is open here, so it has been put back in My games.",
};

export function keepingStatus(project: Project): HTMLElement {
  const status = h("span", { id: "kept" });
  project.stored.on((keeping) => {
    status.className = REFUSALS[keeping] ? "lost" : "";
    status.textContent = STATUSES[keeping];
  });
  return status;
}

export function notices(project: Project): HTMLElement {
  const refusal = h("p", { class: "error", role: "alert" });
  const clash = h("p", { role: "alert" });
  project.stored.on((keeping) => {
    const text = REFUSALS[keeping] ?? "";
    if (refusal.textContent !== text) refusal.textContent = text;
  });
  const dismiss = button("OK", () => fill(clash));
  project.clashed.on((how) => fill(clash, CLASHES[how], " ", dismiss));
  project.opened.on(() => fill(clash));
  return h("div", { id: "notices" }, refusal, clash);
}
