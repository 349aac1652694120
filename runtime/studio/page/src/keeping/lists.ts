/** The lists of the therapist's games, of the deleted ones, and of a game's earlier versions. */

import { confirm, dialog } from "../dialogs";
import { button, type Child, count, fill, h } from "../dom";
import * as drafts from "../drafts";
import type { Draft } from "../drafts";
import { Refusal } from "../engine";
import type { Project } from "../project";
import * as versions from "./versions";

const BOUNDS =
  `Earlier versions and deleted games share ${versions.MOST_CHARACTERS / 1e6} MB of text and ` +
  `${versions.MOST_MEDIA_BYTES / 1e6} MB of pictures and sounds. Beyond that, old ones are dropped.`;

export async function showGames(project: Project): Promise<void> {
  const chosen = await dialog<Draft>("My games", (close) => {
    const list = h("div", { tabindex: -1 });
    /** Makes a button that changes what is stored, and then shows the lists afresh. */
    const action = (label: string, name: string, act: () => unknown): Node => {
      const onclick = async (): Promise<void> => {
        await act();
        await project.storeAgain();
        show();
        list.focus();
      };
      return button(label, onclick, { "aria-label": `${label}${name && `: ${name}`}` });
    };
    const show = (): void => {
      const unstored = project.unstoredGames;
      const stored = drafts.all().filter((game) => !unstored.some(({ id }) => id === game.id));
      const deleted = drafts.inList("deleted");
      const gameRow = (game: Draft): Node =>
        row(
          choice(game.name, [timeOf(game), game.copyOf && "a copy, kept by a second tab"], () => close(game)),
          game.revision !== project.game.revision && action("Delete", game.name, () => discard(game)),
        );
      const deletedRow = (game: Draft): Node =>
        row(
          h("span", { class: "choice" }, h("b", {}, game.name), " ", h("span", {}, `Deleted ${timeOf(game)}`)),
          action("Bring back", game.name, () => bringBack(game)),
          action("Delete for good", game.name, () => erase("deleted", game)),
        );
      fill(
        list,
        ...unstored.map((game) =>
          choice(game.name, ["Not kept. Save it before you close the page"], () => close(game)),
        ),
        ...stored.map(gameRow),
        deleted.length > 0 && h("h2", {}, "Deleted games"),
        ...deleted.map(deletedRow),
        deleted.length > 0 && h("p", {}, BOUNDS),
        unstored.length > 0 && stored.length > 0 && action("Delete all earlier versions", "", eraseAllVersions),
      );
    };
    show();
    return [h("p", {}, "These are kept in this browser only. Save the ones that matter."), list];
  });
  if (!chosen) return;
  // Another tab may have changed the game while the list was up.
  const games = [...project.unstoredGames, ...drafts.all()];
  const latest = games.find((it) => it.revision === chosen.revision) ?? games.find((it) => it.id === chosen.id);
  await project.open(latest ?? chosen);
}

export async function showVersions(project: Project): Promise<void> {
  const all = versions.of(project.game);
  const chosen = await dialog<Draft>("Earlier versions", (close) => [
    h("p", {}, all.length > 0 ? "Choose one to go back to it. What you have now stays in this list." : "None yet."),
    ...all.map((version) => choice(version.occasion ?? "", detailsOf(version), () => close(version))),
    h("p", {}, `A game keeps up to ${versions.MOST_VERSIONS} versions. ${BOUNDS}`),
  ]);
  if (chosen) await project.goBackTo(chosen);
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

function detailsOf(version: Draft): string[] {
  const lineCount = version.source.trimEnd().split("\n").length;
  const fileCount = version.files?.length ?? 0;
  return [timeOf(version), version.name, count(lineCount, "line"), fileCount > 0 ? count(fileCount, "file") : ""];
}

async function discard(game: Draft): Promise<void> {
  if (!drafts.has("game", game)) throw new Refusal(`${game.name} has just been changed in another tab, so it stays`);
  try {
    versions.discard(game);
  } catch {
    await erase("game", game, "The browser has no room to keep it under Deleted games. ");
  }
}

function bringBack(game: Draft): void {
  try {
    versions.bringBack(game);
  } catch {
    throw new Refusal("the browser has no room for it; first delete another game for good");
  }
}

async function erase(list: drafts.List, game: Draft, reason = ""): Promise<void> {
  const warning = `${reason}It cannot be brought back. Files that you have saved are not touched.`;
  if (await confirm(`Delete ${game.name} for good?`, warning, "Delete it")) versions.erase(list, game);
}

async function eraseAllVersions(): Promise<void> {
  const warning = "This makes room. Each game stays as it is now.";
  if (await confirm("Delete the earlier versions of every game?", warning, "Delete them")) versions.eraseAllVersions();
}
