/** Opens the files that are chosen or dropped on the page. */

import { showMessage } from "./dialogs";
import { Refusal } from "./engine";
import { addFiles, bytesOf, fullStopped } from "./files";
import type { Play } from "./play";
import { openProgramme } from "./programmes";
import type { Project } from "./project";
import type { OpenedGame, SessionEntry } from "./protocol";
import { chooseSession, startOf, unlock } from "./sessions";
import { suggestView } from "./view";

/** Opens the script, task or zip among `chosen`, and adds the other files to the game. */
export async function open(chosen: File[], project: Project, play: Play): Promise<void> {
  const { engine } = project;
  const programme = chosen.find(({ name }) => engine.ask("is-programme", { name }));
  if (programme && chosen.length > 1) throw new Refusal(`open ${programme.name} by itself`);
  if (programme) return openProgramme(programme, project);
  const [file, ...others] = chosen.filter(({ name }) => engine.ask("opens", { name }));
  if (others.length > 0) {
    throw new Refusal("choose one script or zip at a time, with any sounds and pictures that go with it");
  }
  if (file) {
    const bytes = await bytesOf(file);
    const attempt = (password: string) => engine.ask("open", { name: file.name, password }, [bytes]);
    const opened = await unlock(attempt);
    if (!opened) return;
    // Whoever opens a script by itself, or a session beside its script, expects to see that script.
    if (opened.kind !== "game" || opened.files.length === 0) suggestView("visiting");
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

export function listenForDrops(project: Project, play: Play): void {
  const onDrop = (event: DragEvent): void => {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (dropped.length === 0) return;
    event.preventDefault();
    // While the picture chooser is open, a dropped file is meant for that.
    if (document.querySelector(".picture-chooser")) return;
    event.stopPropagation();
    void open(dropped, project, play);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  // This listens in the capture phase, so that the editor does not paste a dropped file into the script.
  addEventListener("drop", onDrop, true);
}

/** `game` must be the engine's latest answer, because its files are cut from that answer's bytes. */
export async function create(project: Project, game: OpenedGame): Promise<void> {
  await project.create(game.name, game.source, project.engine.takeFiles(game.files));
  if (game.warnings.length > 0) await showMessage("Opened, but check this", ...game.warnings.map(fullStopped));
}
