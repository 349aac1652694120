/** Says whether the work is being kept, and what another tab has done to it. */

import { button, fill, h } from "../dom";
import type { Kind } from "../drafts";
import type { Project } from "../project";
import type { Keeping } from "./keeper";
import type { Workspace } from "./workspace";

const STATUSES: Record<Keeping, string> = {
  kept: "Kept in this browser",
  writing: "Keeping…",
  full: "Not kept",
  blocked: "Not kept",
};
const SAVE_BUTTONS: Record<Kind, string> = { game: "Save for the wall", visit: "Save this visit" };

export function keepingStatus(project: Project): HTMLElement {
  const status = h("span", { id: "kept" });
  onKeeping(project, (keeping, kind) => {
    status.className = refusalOf(keeping, kind) ? "lost" : "";
    status.textContent = STATUSES[keeping];
  });
  return status;
}

export function notices(project: Project): HTMLElement {
  const refusal = h("p", { class: "error", role: "alert" });
  onKeeping(project, (keeping, kind) => {
    const text = refusalOf(keeping, kind);
    if (refusal.textContent !== text) refusal.textContent = text;
  });
  return h("div", { id: "notices" }, refusal, clashNotice(project), clashNotice(project.visits));
}

/** Tells `listener` how the game is being kept, or how the visit is if only that is not kept. */
function onKeeping(project: Project, listener: (keeping: Keeping, kind: Kind) => void): void {
  const latest: Record<Kind, Keeping> = { game: "kept", visit: "kept" };
  for (const workspace of [project, project.visits]) {
    workspace.stored.on((keeping) => {
      latest[workspace.kind] = keeping;
      const kind = latest.game === "kept" ? "visit" : "game";
      listener(latest[kind], kind);
    });
  }
}

/** It is empty unless the browser has refused. */
function refusalOf(keeping: Keeping, kind: Kind): string {
  const save = `so it cannot keep your work. Press ${SAVE_BUTTONS[kind]} before you close the page`;
  if (keeping === "full") {
    return `This browser's storage is full, ${save}. To make room, delete games for good under My games.`;
  }
  if (keeping === "blocked") {
    return `This browser does not let the studio store anything, ${save}, or allow site data in the browser's settings.`;
  }
  return "";
}

function clashNotice(workspace: Workspace): HTMLElement {
  const { kind, clashed, opened } = workspace;
  const texts = {
    changed: `This ${kind} has also been changed in another tab. Nothing is lost: My ${kind}s now has both, as two ${kind}s.`,
    deleted: `This ${kind} was deleted in another tab. It is open here, so it has been put back in My ${kind}s.`,
  };
  const notice = h("p", { role: "alert" });
  const dismiss = button("OK", () => fill(notice));
  clashed.on((how) => fill(notice, texts[how], ` This one is called “${workspace.draft.name}”. `, dismiss));
  opened.on(() => fill(notice));
  return notice;
}
