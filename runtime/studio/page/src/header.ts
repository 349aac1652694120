/** The page's header, which names, creates, opens and saves games. */

import { chooseFiles, pick } from "./dialogs";
import { button, h, labelled } from "./dom";
import { unusedName } from "./drafts";
import { showGames, showVersions } from "./keeping/lists";
import { keepingStatus, notices } from "./keeping/notices";
import { firstExample } from "./learn";
import { create, listenForDrops, open } from "./open";
import type { Play } from "./play";
import type { Project } from "./project";
import { Saver } from "./saving";
import type { Tabs } from "./tabs";
import { undoButtons } from "./undo";

export function header(project: Project, play: Play, tabs: Tabs): HTMLElement {
  const name: HTMLInputElement = h("input", { maxlength: 60, size: 14, oninput: () => project.rename(name.value) });
  const showName = (): void => {
    name.value = project.game.name;
  };
  project.opened.on(showName);
  project.restored.on(showName);
  const saver = new Saver(project);
  listenForDrops(project, play);
  return h(
    "header",
    { class: "row" },
    h("h1", {}, "Playwall Studio"),
    labelled("Game", name),
    ...undoButtons(project, tabs),
    button("Earlier versions", () => showVersions(project)),
    button("New", () => startFromTemplate(project), { class: "apart" }),
    button("My games", () => showGames(project)),
    button("Open a file", async () => open(await chooseFiles(true), project, play)),
    button("Save for the wall", () => saver.save(), { class: "main" }),
    keepingStatus(project),
    notices(project),
  );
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
