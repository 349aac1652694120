/** The page's header, which names, creates, opens and saves games. */

import { chooseFiles, confirm, dialog, pick, showMessage } from "./dialogs";
import { button, h, labelled } from "./dom";
import * as drafts from "./drafts";
import { fileEntries } from "./engine";
import { firstExample } from "./learn";
import { create, listenForDrops, open } from "./open";
import type { Play } from "./play";
import type { Project } from "./project";

export function header(project: Project, play: Play): HTMLElement {
  const name: HTMLInputElement = h("input", { maxlength: 60, oninput: () => project.rename(name.value) });
  project.opened.on(() => {
    name.value = project.game.name;
  });
  const status = storageStatus(project);
  listenForSaveKey(project);
  listenForDrops(project, play);
  return h(
    "header",
    { class: "row" },
    h("h1", {}, "Playwall Studio"),
    labelled("Game", name),
    button("New", () => startFromTemplate(project)),
    button("My games", () => browse(project)),
    button("Open a file", async () => open(await chooseFiles(true), project, play)),
    button("Save for the wall", () => save(project), { class: "main" }),
    status,
  );
}

function storageStatus(project: Project): HTMLElement {
  const status = h("span", { id: "kept", role: "status" });
  project.stored.on((isStored) => {
    status.className = isStored ? "" : "lost";
    const text = isStored
      ? "Kept in this browser as you type"
      : "This browser cannot keep your work. Save it before you close the page.";
    if (status.textContent !== text) status.textContent = text;
  });
  return status;
}

function listenForSaveKey(project: Project): void {
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    void save(project);
  });
}

export function startFirstExample(project: Project): Promise<void> {
  return project.create(unusedName("my-game"), firstExample());
}

async function startFromTemplate(project: Project): Promise<void> {
  const { templates } = project.engine.ask("about", {});
  const name = await pick("Start from", [
    ["a small game", "The tutorial's first: one posture.", ""],
    ["a task", "A routine of your own, put together from blocks.", "task"],
    ...templates.map(([name, summary]): [string, string, string] => [name, summary, name]),
  ]);
  if (name === undefined) return;
  if (name === "") {
    await startFirstExample(project);
  } else {
    const template = project.engine.ask("template", { name });
    await create(project, { ...template, name: unusedName(`my-${name}`) });
  }
}

/** Adds a number to `name` if a draft has that name already. */
function unusedName(name: string): string {
  const taken = new Set(drafts.all().map((game) => game.name));
  for (let number = 1; ; number += 1) {
    const numbered = number > 1 ? `${name}-${number}` : name;
    if (!taken.has(numbered)) return numbered;
  }
}

async function browse(project: Project): Promise<void> {
  const chosen = await dialog<drafts.Draft>("My games", (close) => [
    h("p", {}, "These are kept in this browser only. Save the ones that matter."),
    ...drafts.all().map((game) => draftRow(game, project, () => close(game))),
  ]);
  if (chosen) await project.open(chosen);
}

function draftRow(game: drafts.Draft, project: Project, choose: () => void): HTMLElement {
  const when = new Date(game.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const discard = async (): Promise<void> => {
    const isConfirmed = await confirm(
      `Delete ${game.name}?`,
      "Files that you have saved are not touched.",
      "Delete it",
    );
    if (!isConfirmed) return;
    await drafts.discard(game.id);
    row.remove();
  };
  const row = h(
    "div",
    { class: "row" },
    h("button", { class: "choice", onclick: choose }, h("b", {}, game.name), " ", h("span", {}, when)),
    game.id !== project.game.id && button("Delete", discard, { "aria-label": `Delete ${game.name}` }),
  );
  return row;
}

async function save(project: Project): Promise<void> {
  const { engine, files, game } = project;
  project.check();
  const saved = engine.ask("save", { name: game.name, files: fileEntries(files) }, [...files.values()]);
  const download = saved.fileName;
  const href = URL.createObjectURL(new Blob([engine.bytes], { type: "application/octet-stream" }));
  h("a", { href, download }).click();
  const advice =
    saved.errors.length > 0
      ? "It still has a mistake, so the wall will not install it yet."
      : "Copy it to a stick, and plug that into the wall.";
  await showMessage("Saved", `Your browser is saving ${download}, usually in Downloads.`, advice);
  URL.revokeObjectURL(href);
}
