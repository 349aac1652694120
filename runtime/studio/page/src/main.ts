/** Starts the engine, and puts the page together. */

import { Blocks } from "./blocks";
import { diagram } from "./diagram";
import { showMessage } from "./dialogs";
import { h, sentence } from "./dom";
import { editor } from "./editor";
import { Engine, isTask, Refusal } from "./engine";
import { files } from "./files";
import { header, startFirstExample } from "./header";
import { learn, words } from "./learn";
import { matrix } from "./matrix";
import { planner } from "./plan";
import { Play } from "./play";
import { postures } from "./postures";
import { Project } from "./project";
import { proof } from "./proof";
import * as drafts from "./drafts";
import { Tabs } from "./tabs";

function complain(error: unknown): void {
  if (error instanceof Refusal) void showMessage("That did not work", sentence(error.message));
  else if (!document.querySelector("dialog")) {
    void showMessage("The studio has gone wrong", "Your script is kept. Reload the page to go on.", String(error));
  }
}

async function main(): Promise<void> {
  const packed = new Blob([Uint8Array.from(atob(WASM), (letter) => letter.charCodeAt(0))]);
  const wasm = await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const project = new Project(await Engine.start(await WebAssembly.compile(wasm)));
  const play: Play = new Play(project, () => tabs.show(play, true));
  const tutorial = learn(project);
  const blocks = new Blocks(project, () => play.start());
  const tabs = new Tabs([
    tutorial,
    play,
    diagram(project),
    proof(project, play),
    postures(project),
    blocks,
    matrix(project),
    planner(project, play),
    files(project),
    words(project),
  ]);
  document.getElementById("starting")?.replaceWith(header(project, play), h("main", {}, editor(project), tabs.dom));

  const [last] = drafts.all();
  await (last ? project.open(last) : startFirstExample(project));
  const hasTask = (): boolean => [...project.files.keys()].some(isTask);
  tabs.show(hasTask() ? blocks : tutorial);
  // The engine hears of the new game's files just after this signal.
  project.opened.on(() => queueMicrotask(() => hasTask() && tabs.show(blocks)));
  // For the benchmark and the tests.
  Object.assign(window, { playwall: project });
}

addEventListener("error", (event) => {
  if (event.error instanceof Refusal) event.preventDefault();
  if (event.error) complain(event.error);
});
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  complain(event.reason);
});
void main();
