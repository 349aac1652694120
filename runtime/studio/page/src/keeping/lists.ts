/** The lists of the therapist's games and visits, of the deleted ones, and of earlier versions. */

import { confirm, dialog } from "../dialogs";
import { button, type Child, count, fill, h } from "../dom";
import * as drafts from "../drafts";
import type { Draft } from "../drafts";
import { type Engine, Refusal } from "../engine";
import type { Project } from "../project";
import { summaryOf } from "../visit/activities";
import * as versions from "./versions";
import type { Workspace } from "./workspace";

const BOUNDS =
  `Earlier versions and deleted work share ${versions.MOST_CHARACTERS / 1e6} MB of text and ` +
  `${versions.MOST_MEDIA_BYTES / 1e6} MB of pictures and sounds. Beyond that, old ones are dropped.`;

export function showGames(project: Project): Promise<void> {
  return showDrafts(project, project);
}

export function showVisits(project: Project): Promise<void> {
  return showDrafts(project.visits, project);
}

async function showDrafts(workspace: Workspace, project: Project): Promise<void> {
  const { kind } = workspace;
  const chosen = await dialog<Draft>(`My ${kind}s`, (close) => {
    const list = h("div", { tabindex: -1 });
    /** Makes a button that changes what is stored, and then shows the lists afresh. */
    const action = (label: string, name: string, act: () => unknown): Node => {
      const onclick = async (): Promise<void> => {
        await act();
        // Games and visits share the room that this may have made.
        await Promise.all([project.storeAgain(), project.visits.storeAgain()]);
        show();
        list.focus();
      };
      return button(label, onclick, { "aria-label": `${label}${name && `: ${name}`}` });
    };
    const show = (): void => {
      const { unstored } = workspace;
      const stored = drafts.all(kind).filter((draft) => !unstored.some(({ id }) => id === draft.id));
      const deleted = drafts.inList("deleted").filter((draft) => drafts.kindOf(draft) === kind);
      const storedRow = (draft: Draft): Node => {
        const origin = draft.copyOf && "a copy, kept by a second tab";
        const summary = draft.list && summaryOf(draft.list, project.engine);
        return row(
          choice(draft.name, [timeOf(draft), origin, summary], () => close(draft)),
          draft.revision !== workspace.draft.revision && action("Delete", draft.name, () => discard(draft)),
        );
      };
      const deletedRow = (draft: Draft): Node =>
        row(
          h("span", { class: "choice" }, h("b", {}, draft.name), " ", h("span", {}, `Deleted ${timeOf(draft)}`)),
          action("Bring back", draft.name, () => bringBack(draft)),
          action("Delete for good", draft.name, () => erase("deleted", draft)),
        );
      fill(
        list,
        ...unstored.map((draft) =>
          choice(draft.name, ["Not kept. Save it before you close the page"], () => close(draft)),
        ),
        ...stored.map(storedRow),
        deleted.length > 0 && h("h2", {}, `Deleted ${kind}s`),
        ...deleted.map(deletedRow),
        deleted.length > 0 && h("p", {}, BOUNDS),
        unstored.length > 0 && stored.length > 0 && action("Delete all earlier versions", "", eraseAllVersions),
      );
    };
    show();
    return [h("p", {}, "These are kept in this browser only. Save the ones that matter."), list];
  });
  if (!chosen) return;
  // Another tab may have changed it while the list was up.
  const all = [...workspace.unstored, ...drafts.all(kind)];
  const latest = all.find((it) => it.revision === chosen.revision) ?? all.find((it) => it.id === chosen.id);
  await workspace.open(latest ?? chosen);
}

export async function showVersions(workspace: Workspace, engine: Engine): Promise<void> {
  const all = versions.of(workspace.draft);
  const chosen = await dialog<Draft>("Earlier versions", (close) => [
    h("p", {}, all.length > 0 ? "Choose one to go back to it. What you have now stays in this list." : "None yet."),
    ...all.map((version) => choice(version.occasion ?? "", detailsOf(version, engine), () => close(version))),
    h("p", {}, `A ${workspace.kind} keeps up to ${versions.MOST_VERSIONS} versions. ${BOUNDS}`),
  ]);
  if (chosen) await workspace.goBackTo(chosen);
}

function row(...children: Child[]): Node {
  return h("div", { class: "row" }, ...children);
}

function choice(title: string, details: (string | undefined)[], onclick: () => void): Node {
  const detail = details.filter((text) => !!text).join(" · ");
  return h("button", { class: "choice", onclick }, h("b", {}, title), " ", h("span", {}, detail));
}

function timeOf({ changed }: Draft): string {
  return new Date(changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

function detailsOf(version: Draft, engine: Engine): string[] {
  if (version.list) return [timeOf(version), version.name, summaryOf(version.list, engine)];
  const lineCount = version.source.trimEnd().split("\n").length;
  const fileCount = version.files?.length ?? 0;
  return [timeOf(version), version.name, count(lineCount, "line"), fileCount > 0 ? count(fileCount, "file") : ""];
}

/** Moves a game or a visit to the deleted ones. */
export async function discard(draft: Draft): Promise<void> {
  const kind = drafts.kindOf(draft);
  if (!drafts.has(kind, draft)) throw new Refusal(`${draft.name} has just been changed in another tab, so it stays`);
  try {
    versions.discard(draft);
  } catch {
    await erase(kind, draft, `The browser has no room to keep it under Deleted ${kind}s. `);
  }
}

function bringBack(draft: Draft): void {
  try {
    versions.bringBack(draft);
  } catch {
    throw new Refusal("the browser has no room for it; first delete another game for good");
  }
}

async function erase(list: drafts.List, draft: Draft, reason = ""): Promise<void> {
  const warning = `${reason}It cannot be brought back. Files that you have saved are not touched.`;
  if (await confirm(`Delete ${draft.name} for good?`, warning, "Delete it")) versions.erase(list, draft);
}

async function eraseAllVersions(): Promise<void> {
  const warning = "This makes room. Each game and visit stays as it is now.";
  if (await confirm("Delete the earlier versions of every game and visit?", warning, "Delete them"))
    versions.eraseAllVersions();
}
