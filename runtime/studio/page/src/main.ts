/** Starts the engine, and puts the page together. */

import { Blocks } from "./blocks";
import { DiagramPanel } from "./diagram";
import { showMessage } from "./dialogs";
import { h, sentence } from "./dom";
import * as drafts from "./drafts";
import { editor } from "./editor";
import { Engine, isTask, Refusal } from "./engine";
import { files } from "./files";
import { header, startFirstExample } from "./header";
import { sweep } from "./keeping/versions";
import { learn, words } from "./learn";
import { matrix } from "./matrix";
import { gunzipped } from "./packed";
import { PlanPanel } from "./plan";
import { Play } from "./play";
import { PosturePanel } from "./postures";
import { programmeOpened } from "./programmes";
import { Project } from "./project";
import { proof } from "./proof";
import { Tabs } from "./tabs";
import { Tracker } from "./tracker";
import { VisitPanel } from "./visit";

function showError(error: unknown): void {
  if (error instanceof Refusal) {
    void showMessage("That did not work", sentence(error.message));
  } else if (!document.querySelector("dialog")) {
    void showMessage("The studio has gone wrong", "Your script is kept. Reload the page to go on.", String(error));
  }
}

async function startEngine(): Promise<Engine> {
  const wasm = await gunzipped(WASM).arrayBuffer();
  return Engine.start(await WebAssembly.compile(wasm));
}

async function main(): Promise<void> {
  const project = new Project(await startEngine());
  const play: Play = new Play(project, () => tabs.show(play, true));
  const tutorial = learn(project);
  const blocks = new Blocks(project, () => play.start());
  const programmes = { plan: new PlanPanel(project, play), visit: new VisitPanel(project) };
  programmeOpened.on((kind) => tabs.show(programmes[kind], true));
  const tabs = new Tabs([
    tutorial,
    play,
    new DiagramPanel(project),
    proof(project, play),
    new PosturePanel(project),
    blocks,
    matrix(project),
    programmes.plan,
    programmes.visit,
    files(project),
    words(project),
  ]);
  document
    .getElementById("starting")
    ?.replaceWith(header(project, play, tabs), h("main", {}, editor(project), tabs.dom));

  tabs.chosen.on(({ label }) => (project.panel = label));
  const [last] = drafts.all();
  if (last) await project.open(last);
  else await startFirstExample(project);
  const hasTask = (): boolean => [...project.files.keys()].some(isTask);
  tabs.show(hasTask() ? blocks : tutorial);
  project.opened.on(() => {
    // The engine is given the new game's files just after this signal, and the block editor needs them.
    queueMicrotask(() => {
      if (hasTask()) tabs.show(blocks);
    });
  });
  void sweep();
  // The browser tests and the benchmarks reach the project and the tracker through these globals.
  Object.assign(window, { playwall: project, PlaywallTracker: Tracker });
}

addEventListener("error", (event) => {
  if (event.error instanceof Refusal) event.preventDefault();
  if (event.error) showError(event.error);
});
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) event.preventDefault();
  showError(event.reason);
});
void main();
