/** The game's name, and making, opening and saving games. */

import { askForText, chooseFiles, confirm, dialog, pick, showMessage } from "./dialogs";
import { button, h, labelled } from "./dom";
import { type Bytes, isTask, fileEntries, Refusal } from "./engine";
import { addFiles, bytesOf } from "./files";
import { firstExample } from "./learn";
import type { Play } from "./play";
import type { Project } from "./project";
import type { OpenedGame, SessionEntry } from "./protocol";
import * as drafts from "./drafts";

export function header(project: Project, play: Play): HTMLElement {
  const name: HTMLInputElement = h("input", { maxlength: 60, oninput: () => project.rename(name.value) });
  const status = h("span", { id: "kept", role: "status" });
  project.opened.on(() => (name.value = project.game.name));
  project.stored.on((isKept) => {
    status.className = isKept ? "" : "lost";
    const text = isKept
      ? "Kept in this browser as you type"
      : "This browser cannot keep your work. Save it before you close the page.";
    if (status.textContent !== text) status.textContent = text;
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    void save(project);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener(
    "drop",
    (event) => {
      const dropped = [...(event.dataTransfer?.files ?? [])];
      if (dropped.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      void open(dropped, project, play);
    },
    true,
  );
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

export function startFirstExample(project: Project): Promise<void> {
  return project.create(unused("my-game"), firstExample());
}

async function startFromTemplate(project: Project): Promise<void> {
  const templates = project.engine
    .ask("about", {})
    .templates.map(([name, about]): [string, string, string] => [name, about, name]);
  const name = await pick("Start from", [
    ["a small game", "The tutorial's first: one posture.", ""],
    ["a task", "A routine of your own, put together from blocks.", "task"],
    ...templates,
  ]);
  if (name) await create(project, { ...project.engine.ask("template", { name }), name: unused(`my-${name}`) });
  else if (name === "") await startFirstExample(project);
}

function unused(name: string): string {
  const taken = new Set(drafts.all().map((game) => game.name));
  for (let number = 1; ; number += 1) {
    const numbered = number > 1 ? `${name}-${number}` : name;
    if (!taken.has(numbered)) return numbered;
  }
}

/** `game` must be the engine's latest answer. */
function create(project: Project, game: OpenedGame): Promise<void> {
  return project.create(game.name, game.source, project.engine.takeFiles(game.files));
}

async function browse(project: Project): Promise<void> {
  const chosen = await dialog<drafts.Draft>("My games", (close) => [
    h("p", {}, "These are kept in this browser only. Save the ones that matter."),
    ...drafts.all().map((game) => {
      const when = new Date(game.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      const discard = async (): Promise<void> => {
        if (!(await confirm(`Delete ${game.name}?`, "Files that you have saved are not touched.", "Delete it"))) return;
        await drafts.discard(game.id);
        row.remove();
      };
      const row = h(
        "div",
        { class: "row" },
        h("button", { class: "choice", onclick: () => close(game) }, h("b", {}, game.name), " ", h("span", {}, when)),
        game.id !== project.game.id && button("Delete", discard, { "aria-label": `Delete ${game.name}` }),
      );
      return row;
    }),
  ]);
  if (chosen) await project.open(chosen);
}

/** A script or zip is opened, and any other files join the game. */
async function open(chosen: File[], project: Project, play: Play): Promise<void> {
  const { engine } = project;
  const [file, ...others] = chosen.filter(({ name }) => isTask(name) || !engine.ask("uses", { name }));
  if (others.length > 0)
    throw new Refusal("choose one script or zip at a time, with any sounds and pictures that go with it");
  if (file) {
    const bytes = await bytesOf(file);
    const attempt = (password: string) => engine.ask("open", { name: file.name, password }, [bytes]);
    let opened = attempt("");
    if (opened.kind === "locked") {
      const unlocked = await askForText(
        "This zip is locked",
        "Its password",
        h("input", { type: "password" }),
        (password) => {
          const tried = attempt(password);
          if (tried.kind === "locked") throw new Refusal("that is not its password");
          return tried;
        },
      );
      if (!unlocked) return;
      opened = unlocked;
    }
    await (opened.kind === "game" ? create(project, opened) : watch(opened.sessions, project, play));
  }
  await addFiles(
    chosen.filter((it) => it !== file),
    project,
  );
}

async function watch(sessions: SessionEntry[], project: Project, play: Play): Promise<void> {
  const label = ({ start }: SessionEntry): string => String(start).slice(0, 16).replace("T", " ");
  const choices = sessions.map((it): [string, string, SessionEntry] => [label(it), `${it.child} plays ${it.game}`, it]);
  const session = sessions.length > 1 ? await pick("Which session?", choices) : sessions[0];
  if (!session) return;
  await create(project, project.engine.ask("session", { id: session.id }));
  play.watch(`the session of ${label(session)}`, () => project.engine.ask("watch", { id: session.id }));
}

async function save(project: Project): Promise<void> {
  const { engine, files, game } = project;
  project.check();
  let [bytes, ending]: [Bytes, string] = [new TextEncoder().encode(game.source), "acta"];
  if (files.size > 0) {
    engine.ask("save", { files: fileEntries(files) }, [...files.values()]);
    [bytes, ending] = [engine.bytes, "zip"];
  }
  const download = `${
    game.name
      .replace(/[\\/:*?"<>|]/g, "-")
      .replace(/^[\s.~$]+/, "")
      .trim() || "game"
  }.${ending}`;
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download }).click();
  const next = project.hasErrors
    ? "It still has a mistake, so the wall will not install it yet."
    : "Copy it to a stick, and plug that into the wall.";
  await showMessage("Saved", `Your browser is saving ${download}, usually in Downloads.`, next);
  URL.revokeObjectURL(href);
}
