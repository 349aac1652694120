/** Saves the game as a file, and says whether the wall will install it. */

import { dialog, showMessage } from "./dialogs";
import { button, type Child, count, h } from "./dom";
import { fileEntries } from "./engine";
import { firstLine, type Trouble, troublesOf } from "./form/troubles";
import type { Project } from "./project";
import type { Saved } from "./protocol";
import { isFormInUse } from "./view";

export class Saver {
  /** Ends the wait for the proof, while there is one. */
  private endWait: (() => void) | undefined;

  constructor(private readonly project: Project) {
    project.proved.on(() => this.endWait?.());
    addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
      event.preventDefault();
      if (!this.endWait) void this.save();
    });
  }

  async save(): Promise<void> {
    const { project } = this;
    if (!(await this.waitForProof())) return;
    const { engine, files, game } = project;
    const saved = engine.ask("save", { name: game.name, files: fileEntries(files) }, [...files.values()]);
    const { fileName } = saved;
    const href = URL.createObjectURL(new Blob([engine.bytes], { type: "application/octet-stream" }));
    h("a", { href, download: fileName }).click();
    project.keepVersion("Saved for the wall");
    const lines = verdict(project, saved);
    await showMessage(
      "Saved",
      `Your browser is saving ${fileName}, usually in Downloads.`,
      ...lines,
      languageAdvice(project),
    );
    URL.revokeObjectURL(href);
  }

  /** The wall runs the same proof, and refuses a game in which it finds a mistake. Returns false on Cancel. */
  private async waitForProof(): Promise<boolean> {
    const { project } = this;
    project.finishChecking();
    if (project.hasErrors || project.findings) return true;
    const isWanted = await dialog<true>("Trying the game", (close) => {
      this.endWait = () => close(true);
      return [
        h("p", {}, "Simulated children are playing it, as they will on the wall. It is saved when they have finished."),
        button("Save without waiting", () => close(true)),
      ];
    });
    this.endWait = undefined;
    return isWanted ?? false;
  }
}

/** Says what the wall will do. `ofFile` has what was found in the saved file itself. */
function verdict(project: Project, ofFile: Saved): Child[] {
  const troubles = isFormInUse() ? troublesOf(project, project.engine.ask("form", {}).fields) : problemsOf(project);
  const listed = troubles.filter(({ isError }) => isError).map(({ text }) => text);
  const mistakes = listed.length > 0 ? listed : ofFile.errors;
  if (mistakes.length > 0) {
    const advice = "It still has a mistake, so the wall will not install it yet.";
    return [h("p", { class: "error" }, h("b", {}, advice)), list(mistakes)];
  }
  const advice = project.findings
    ? "The wall will install it. Copy it to a stick, and plug that into the wall."
    : "The simulated children had not finished. The wall will not install it if they find a mistake there.";
  const warnings = [...troubles.map(({ text }) => text), ...ofFile.warnings];
  if (warnings.length === 0) return [advice];
  return [advice, h("p", { class: "warning" }, `It has ${count(warnings.length, "warning")}:`), list(warnings)];
}

function languageAdvice({ engine }: Project): Child {
  if (!isFormInUse()) return false;
  const rows = engine.ask("needed-rows", {}).flatMap((language) => language.rows);
  return (
    rows.some(([, translation]) => translation === "") &&
    "A Spanish or French child will hear this game in English, until you translate your lines under “Spanish and French”."
  );
}

/** The problems as the script's own list has them. */
function problemsOf({ checked, findings }: Project): Trouble[] {
  const problems = [...checked.problems, ...(findings ?? []).map((finding) => finding.problem)];
  return [
    ...problems.map(({ message, isError }) => ({ text: message, isError })),
    ...checked.errors.map((text) => ({ text, isError: true })),
    ...checked.warnings.map((text) => ({ text, isError: false })),
  ];
}

/** Lists the first line of each problem. */
function list(problems: string[]): Node {
  const item = (text: string): Node => h("li", {}, firstLine(text));
  return h("ul", {}, ...problems.map(item));
}
