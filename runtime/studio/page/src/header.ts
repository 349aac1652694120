/** The page's header, which names, creates, opens and saves games. */

import { chooseFiles } from "./dialogs";
import { button, h, labelled } from "./dom";
import { showGallery } from "./gallery";
import { showGames, showVersions } from "./keeping/lists";
import { keepingStatus, notices } from "./keeping/notices";
import { listenForDrops, open } from "./open";
import type { Play } from "./play";
import type { Project } from "./project";
import { Saver } from "./saving";
import type { Tabs } from "./tabs";
import { undoButtons } from "./undo";

export function header(project: Project, play: Play, tabs: Tabs): HTMLElement {
  const name: HTMLInputElement = h("input", { maxlength: 60, size: 14, oninput: () => project.rename(name.value) });
  const showName = (): void => {
    if (name.value !== project.game.name) name.value = project.game.name;
  };
  for (const signal of [project.opened, project.restored, project.recorded]) signal.on(showName);
  project.clashed.on(showName);
  const openFile = async (): Promise<void> => open(await chooseFiles(true), project, play);
  const saver = new Saver(project);
  listenForDrops(project, play);
  return h(
    "header",
    { class: "row" },
    h("h1", {}, "Playwall Studio"),
    h("span", { class: "name" }, labelled("Game", name)),
    ...undoButtons(project, tabs),
    button("Earlier versions", () => showVersions(project, project.engine)),
    button("New", () => showGallery(project, openFile), { class: "apart" }),
    button("My games", () => showGames(project)),
    button("Open a file", openFile),
    button("Save for the wall", () => saver.save(), { class: "main" }),
    keepingStatus(project),
    notices(project),
  );
}
