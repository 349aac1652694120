/** The page's header, which names, creates, opens and saves games. */

import { chooseFiles, confirm, dialog, pick, showMessage } from "./dialogs";
import { button, h, labelled } from "./dom";
import * as drafts from "./drafts";
import { type Bytes, fileEntries, isTask, Refusal } from "./engine";
import { addFiles, bytesOf } from "./files";
import { firstExample } from "./learn";
import type { Play } from "./play";
import type { Project } from "./project";
import type { OpenedGame, SessionEntry } from "./protocol";
import { chooseSession, startOf, unlock } from "./sessions";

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

function listenForDrops(project: Project, play: Play): void {
  const onDrop = (event: DragEvent): void => {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    void open(dropped, project, play);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  // This listens in the capture phase, so that the editor does not paste a dropped file into the script.
  addEventListener("drop", onDrop, true);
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

/** `game` must be the engine's latest answer, because its files are cut from that answer's bytes. */
function create(project: Project, game: OpenedGame): Promise<void> {
  return project.create(game.name, game.source, project.engine.takeFiles(game.files));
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

/** Opens the script, task or zip among `chosen`, and adds the other files to the game. */
async function open(chosen: File[], project: Project, play: Play): Promise<void> {
  const { engine } = project;
  const [file, ...others] = chosen.filter(({ name }) => isTask(name) || !engine.ask("uses", { name }));
  if (others.length > 0) {
    throw new Refusal("choose one script or zip at a time, with any sounds and pictures that go with it");
  }
  if (file) {
    const bytes = await bytesOf(file);
    const attempt = (password: string) => engine.ask("open", { name: file.name, password }, [bytes]);
    const opened = await unlock(attempt);
    if (!opened) return;
    if (opened.kind === "game") await create(project, opened);
    else await watch(opened.sessions, project, play);
  }
  const extraFiles = chosen.filter((other) => other !== file);
  await addFiles(extraFiles, project);
}

async function watch(sessions: SessionEntry[], project: Project, play: Play): Promise<void> {
  const session = await chooseSession(sessions);
  if (!session) return;
  await create(project, project.engine.ask("session", { id: session.id }));
  play.watch(`the session of ${startOf(session)}`, () => project.engine.ask("watch", { id: session.id }));
}

async function save(project: Project): Promise<void> {
  const { engine, files, game } = project;
  project.check();
  let bytes: Bytes = new TextEncoder().encode(game.source);
  let extension = "acta";
  if (files.size > 0) {
    engine.ask("save", { files: fileEntries(files) }, [...files.values()]);
    bytes = engine.bytes;
    extension = "zip";
  }
  const download = `${safeFileName(game.name)}.${extension}`;
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download }).click();
  const advice = project.hasErrors
    ? "It still has a mistake, so the wall will not install it yet."
    : "Copy it to a stick, and plug that into the wall.";
  await showMessage("Saved", `Your browser is saving ${download}, usually in Downloads.`, advice);
  URL.revokeObjectURL(href);
}

/** Replaces the characters that Windows forbids in a file's name, and drops those that would make it a hidden file. */
function safeFileName(name: string): string {
  const allowed = name.replace(/[\\/:*?"<>|]/g, "-");
  const visible = allowed.replace(/^[\s.~$]+/, "");
  return visible.trim() || "game";
}
