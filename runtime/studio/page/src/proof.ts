/** Shows what simulated children find. They play whenever typing has paused and the script has no mistake. */

import { BackgroundWorker } from "./background";
import { button, fill, h, sentence } from "./dom";
import { withoutMedia } from "./engine";
import type { Play } from "./play";
import type { Project } from "./project";
import type { Finding } from "./protocol";
import type { Panel } from "./tabs";

/** The proof starts this long after the last check, in milliseconds. */
const PROOF_DELAY_MS = 700;

export function proof(project: Project, play: Play): Panel {
  const status = h("p", { id: "proof-status" });
  const list = h("div");
  const prover = new BackgroundWorker("prove", ({ summary, findings }) => {
    status.textContent = findings ? sentence(summary) : `So far, ${summary}…`;
    if (!findings) return;
    if (findings.length > 0) {
      fill(list, ...findings.map((finding) => card(finding, project, play)));
    } else {
      fill(list, h("p", { class: "good" }, "Nobody was left waiting, leaving is handled, and nothing went wrong."));
    }
    project.proved.emit(findings);
  });
  let timer = 0;
  project.changed.on(() => {
    clearTimeout(timer);
    prover.stop();
    fill(list);
  });
  project.wasChecked.on(() => {
    clearTimeout(timer);
    status.textContent = project.hasErrors
      ? "The children will play once the script has no mistake."
      : "The children are coming…";
    const job = { module: project.engine.module, source: project.game.source, files: withoutMedia(project.files) };
    if (!project.hasErrors) timer = window.setTimeout(() => prover.start(job), PROOF_DELAY_MS);
  });
  const about =
    "Simulated children play your game: able and struggling ones, and ones who say odd things, hide, or walk off. They find a lot, but not everything, so try it yourself too.";
  return { label: "Proof", dom: h("div", { class: "prose" }, h("p", {}, about), status, list) };
}

function card({ problem, steps: [opening, ...steps], story }: Finding, project: Project, play: Play): Node {
  const watch = (): void => {
    if (story) play.watch("a simulated child's story", () => project.engine.ask("begin", { how: { story } }));
  };
  const lineAt = (at: number): number => project.game.source.slice(0, at).split("\n").length;
  const otherLines = problem.notes.map(([range]) =>
    button(`line ${lineAt(range[0])}`, () => project.reveal.emit(range), { class: "link" }),
  );
  return h(
    "article",
    { class: problem.isError ? "card error" : "card warning" },
    h("h2", {}, sentence(problem.message)),
    h("p", {}, sentence(problem.remedy)),
    opening && h("p", {}, opening),
    opening && h("ul", {}, ...steps.map((step) => h("li", {}, step))),
    h(
      "p",
      { class: "row" },
      button("Show the line", () => project.reveal.emit(problem.range)),
      story && button("Watch it happen", watch),
      otherLines.length > 0 && "Also at",
      ...otherLines,
    ),
  );
}
