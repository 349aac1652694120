/** Starts the engine, and puts the page together. */

import { Blocks } from "./blocks";
import { DiagramPanel } from "./diagram";
import { chooseFiles, showMessage } from "./dialogs";
import { button, h, sentence } from "./dom";
import * as drafts from "./drafts";
import { editor } from "./editor";
import { Engine, isTask, Refusal } from "./engine";
import { files } from "./files";
import { focusMain } from "./focus";
import { FormView } from "./form";
import { closeGallery, scriptBegun, showGallery, startScript } from "./gallery";
import { header } from "./header";
import { sweep } from "./keeping/versions";
import { firstExample, learn, words } from "./learn";
import { matrix } from "./matrix";
import { open } from "./open";
import { gunzipped } from "./packed";
import { PlanPanel } from "./plan";
import { Play } from "./play";
import { PosturePanel } from "./postures";
import { programmeOpened } from "./programmes";
import { Project } from "./project";
import { proof } from "./proof";
import { type Panel, Tabs } from "./tabs";
import { Tracker } from "./tracker";
import { isFormInUse, isScriptPreferred, setView, suggestView, viewChanged } from "./view";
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

/** The game itself, as a form or as its script. */
function gameViews(project: Project, play: Play): HTMLElement {
  const switchTo = (view: "form" | "script"): void => {
    setView(view);
    (view === "form" ? showScript : showForm).focus();
  };
  const showScript = button("Show the script", () => switchTo("script"));
  const showForm = button("Show the form", () => switchTo("form"), { class: "view" });
  const show = (): void => {
    document.body.classList.toggle("in-form", isFormInUse());
    form.dom.hidden = !isFormInUse();
    script.hidden = isFormInUse();
  };
  // These come first, so that the script is in view by the time that the editor scrolls to a line of it.
  viewChanged.on(show);
  project.reveal.on(() => suggestView("visiting"));
  const script = editor(project, showForm);
  const form = new FormView(project, play, showScript);
  show();
  return h("div", { id: "work" }, form.dom, script);
}

/** A new user chooses from the gallery. Behind it is a small game, which is theirs if they choose nothing. */
async function welcome(project: Project, play: Play): Promise<void> {
  const small = [drafts.unusedName("my-game"), firstExample()] as const;
  project.preview(...small);
  setView("form");
  const { id } = project.game;
  await showGallery(project, async () => open(await chooseFiles(true), project, play));
  if (project.game.id === id && drafts.all().length === 0) await project.create(...small);
  focusMain();
}

async function main(): Promise<void> {
  const project = new Project(await startEngine());
  const play: Play = new Play(project, () => tabs.show(play, true));
  const tutorial = learn(project);
  const blocks = new Blocks(project, () => play.start());
  const programmes = { plan: new PlanPanel(project, play), visit: new VisitPanel(project) };
  programmeOpened.on((kind) => tabs.show(programmes[kind], true));
  const [diagram, proofPanel, wordsPanel] = [new DiagramPanel(project), proof(project, play), words(project)];
  const tabs = new Tabs([
    tutorial,
    play,
    diagram,
    proofPanel,
    new PosturePanel(project),
    blocks,
    matrix(project),
    programmes.plan,
    programmes.visit,
    files(project),
    wordsPanel,
  ]);
  document
    .getElementById("starting")
    ?.replaceWith(header(project, play, tabs), h("main", {}, gameViews(project, play), tabs.dom));

  tabs.chosen.on(({ label }) => (project.panel = label));
  const offerTabs = (): void => tabs.hide(isFormInUse() ? [diagram, proofPanel, wordsPanel] : [], play);
  /** The panel that suits the game that has just been opened, if any does more than the one in view. */
  const suitedPanel = (): Panel | undefined => {
    const hasTask = [...project.files.keys()].some(isTask);
    if (!isFormInUse()) return hasTask ? blocks : undefined;
    return hasTask && project.hasErrors ? blocks : play;
  };
  const [last] = drafts.all();
  if (last) await project.open(last);
  else if (isScriptPreferred()) await startScript(project);
  else void welcome(project, play);
  tabs.show(suitedPanel() ?? tutorial);
  offerTabs();
  project.opened.on(() => {
    closeGallery();
    // The engine is given the new game's files just after this signal, and the block editor needs them.
    queueMicrotask(() => {
      const panel = suitedPanel();
      if (panel) tabs.show(panel);
    });
  });
  viewChanged.on(offerTabs);
  scriptBegun.on(() => tabs.show(tutorial));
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
