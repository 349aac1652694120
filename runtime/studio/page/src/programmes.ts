/** Saves and opens the files that take a plan or a visit to the wall. */

import { BackgroundWorker } from "./background";
import { dialog, showMessage } from "./dialogs";
import { h, sentence } from "./dom";
import * as drafts from "./drafts";
import { type Bytes, type Engine, fileEntries, type Files, Refusal } from "./engine";
import type { Project } from "./project";
import type { OpenedGame, OpenedProgramme, OwnGame, SavedProgramme } from "./protocol";
import { Signal } from "./signal";
import { keyOf, withGames } from "./visit/activities";
import type { Jobs, SaveRequest } from "./worker";

/** A plan or a visit has been opened, so its panel should come into view. */
export const programmeOpened = new Signal<OpenedProgramme["kind"]>();

/** One of the therapist's games as the engine takes it, and the bytes that must follow the request. */
export function forEngine(draft: drafts.Draft, files: Files): { game: OwnGame; bytes: Bytes[] } {
  const game = { id: keyOf(draft), name: draft.name, source: draft.source, files: fileEntries(files) };
  return { game, bytes: [...files.values()] };
}

/** A plan's or a visit's file, and what the engine says of it. */
export type ProgrammeFile = { saved: SavedProgramme; bytes: Bytes };

/**
 * Makes the file. The engine first has simulated children play the games inside it, which takes a while, so a worker
 * does this. `files` has the bytes of those games' files. The result is undefined on Cancel.
 */
export async function makeFile(
  request: SaveRequest,
  files: Bytes[],
  { module }: Engine,
): Promise<ProgrammeFile | undefined> {
  let worker: BackgroundWorker<"save"> | undefined;
  const result = await dialog<Jobs["save"]["result"]>("Trying its games", (close) => {
    worker = new BackgroundWorker("save", close);
    worker.start({ module, request, files });
    return [h("p", {}, "Simulated children are playing them, as they will on the wall. It is saved when they finish.")];
  });
  worker?.close();
  if (result && "refusal" in result) throw new Refusal(result.refusal);
  return result;
}

/** Has the browser save the file, and says what to do with it. */
export async function download({ saved, bytes }: ProgrammeFile, advice: string): Promise<void> {
  const { fileName, carries, warnings } = saved;
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: fileName }).click();
  await showMessage(
    "Saved",
    `Your browser is saving ${fileName}, usually in Downloads.`,
    carries.length > 0 && `It has ${carries.join(", ")} inside it, so nothing else is needed.`,
    ...warnings.map((warning) => h("p", { class: "warning" }, sentence(warning))),
    advice,
  );
  URL.revokeObjectURL(href);
}

/** Opens a saved plan or visit. The games inside it join My games. */
export async function openProgramme(file: File, project: Project): Promise<void> {
  const { engine } = project;
  const opened = engine.ask("open-programme", { name: file.name }, [new Uint8Array(await file.arrayBuffer())]);
  const keys = await addGames(opened.games, project);
  if (opened.kind === "plan") {
    if (!keys.has(opened.game)) await openGameCalled(opened.game, project);
    project.storePlanning({ wish: opened.wish, seed: opened.seed % Number.MAX_SAFE_INTEGER });
  } else {
    const activities = opened.list.activities.map((it) => withGames(it, (name) => keys.get(name) ?? name));
    await project.visits.create(opened.name, { ...opened.list, activities });
  }
  programmeOpened.emit(opened.kind);
}

/** Stores the games of the engine's latest answer, and returns what stands for each of their names in a visit. */
async function addGames(games: OpenedGame[], project: Project): Promise<Map<string, string>> {
  // Opening a game asks the engine something else, so this answer's bytes are held here.
  const { bytes } = project.engine;
  const keys = new Map<string, string>();
  let offset = 0;
  for (const game of games) {
    const files: Files = new Map();
    for (const { name, size } of game.files) {
      files.set(name, bytes.slice(offset, offset + size));
      offset += size;
    }
    await project.create(game.name, game.source, files);
    keys.set(game.name, keyOf(project.game));
  }
  return keys;
}

/** Opens the therapist's game of this name, or else a copy of the built-in one. */
async function openGameCalled(name: string, project: Project): Promise<void> {
  const { engine } = project;
  const own = drafts.all().find((draft) => draft.name.toLowerCase() === name);
  if (own) return project.open(own);
  if (!Object.hasOwn(engine.ask("visit-parts", {}).covers, name)) {
    throw new Refusal(`this is a plan for the game "${name}", which is not in My games; open that game first`);
  }
  const template = engine.ask("template", { name });
  await project.create(`my-${name}`, template.source, engine.takeFiles(template.files));
}
