/** What the checker and the proof have found, told without any of the script's own words. */

import { sentence } from "../dom";
import type { Project } from "../project";
import type { Finding, FormField, Problem, Range } from "../protocol";

export type Trouble = {
  text: string;
  isError: boolean;
  /** The id of the field that can mend it. */
  field?: string;
  /** Where it is in the script, if only the script can mend it. */
  range?: Range;
  story?: Finding["story"];
};

/** The gravest come first. */
export function troublesOf(project: Project, fields: FormField[]): Trouble[] {
  const { problems, errors, warnings } = project.checked;
  const troubles = [
    ...errors.map((text) => ({ text: firstLine(text), isError: true })),
    ...problems.map((problem) => ofProblem(problem, fields, project)),
    ...(project.findings ?? []).filter(matters).map((finding) => ofFinding(finding, project)),
    ...warnings.map((text) => ({ text: firstLine(text), isError: false })),
  ];
  const distinct = troubles.filter(({ text }, at) => troubles.findIndex((it) => it.text === text) === at);
  return distinct.toSorted((one, other) => Number(other.isError) - Number(one.isError));
}

/** Settings often leave a part of a game out, as when there is only one round. So it is no fault to be unreached. */
function matters({ problem, story }: Finding): boolean {
  const isAboutWholeGame = problem.range[1] === 0;
  return problem.isError || story !== null || isAboutWholeGame;
}

function ofProblem({ range, isError, message, remedy }: Problem, fields: FormField[], project: Project): Trouble {
  const field = fields.find(({ ranges }) => ranges.some(([from, to]) => from <= range[0] && range[1] <= to));
  if (field) return { text: `${sentence(message)} ${sentence(remedy)}`, isError, field: field.id };
  const what = isError ? "a mistake" : "something doubtful";
  return { text: `The script has ${what}${placeOf(range, project)}, which the form cannot mend.`, isError, range };
}

function ofFinding({ problem, story }: Finding, project: Project): Trouble {
  const { range, isError, message } = problem;
  const text = isError
    ? `The game broke down for a simulated child${placeOf(range, project)}.`
    : sentence(message.replace(/the state "([^"]*)"/, "the part “$1”"));
  return { text: `${text} If a change of yours did this, Undo takes it back.`, isError, range, story };
}

function placeOf([at]: Range, { engine }: Project): string {
  const state = engine.text("diagram", {}).states.find(({ range: [from, to] }) => from <= at && at < to);
  return state ? ` in the part “${state.name}”` : "";
}

/** A message of the checker's as one sentence, without the script that it quotes. */
export function firstLine(text: string): string {
  return sentence(text.replace(/^(error|warning): |\n[^]*/g, ""));
}
