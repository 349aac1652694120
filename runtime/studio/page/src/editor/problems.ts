/** The checker's problems and the proof's, underlined in the script and listed beneath it. */

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { button, count, fill, h, sentence } from "../dom";
import type { Project } from "../project";
import type { Checked, Problem } from "../protocol";

export function problemList(project: Project, view: EditorView): HTMLElement {
  const heading = h("h2", { role: "status" });
  const list = h("ul");

  /** `proved` is null until simulated children have played this version of the script. */
  const show = (proved: Problem[] | null): void => {
    const { errors, warnings } = project.checked;
    const problems = [...project.checked.problems, ...(proved ?? [])];
    const { doc } = view.state;
    const applyFix = ({ fix }: Problem): void => {
      // A fix's positions are those of the text that was checked, so it is dropped if the text has changed since.
      if (fix && view.state.doc === doc) {
        view.dispatch({ changes: fix, selection: { anchor: fix[0]?.from ?? 0 }, scrollIntoView: true });
      }
      project.check();
      view.focus();
    };
    const underline = (problem: Problem): Diagnostic => ({
      from: problem.range[0],
      to: problem.range[1],
      severity: problem.isError ? "error" : "warning",
      message: `${sentence(problem.message)} ${sentence(problem.remedy)}`,
      actions: problem.fix ? [{ name: "Fix", apply: () => applyFix(problem) }] : [],
    });
    const row = (problem: Problem): Node => {
      const line = doc.lineAt(problem.range[0]).number;
      return h(
        "li",
        { class: problem.isError ? "error" : "warning" },
        button(`Line ${line}`, () => project.reveal.emit(problem.range), { class: "link" }),
        h("span", {}, h("b", {}, sentence(problem.message)), ` ${sentence(problem.remedy)}`),
        problem.fix && button("Fix", () => applyFix(problem), { class: "main" }),
      );
    };

    view.dispatch(setDiagnostics(view.state, problems.map(underline)));
    const errorsFirst = problems.toSorted((a, b) => Number(b.isError) - Number(a.isError));
    fill(list, ...fileProblemRows("error", errors), ...errorsFirst.map(row), ...fileProblemRows("warning", warnings));

    const counts = countProblems({ problems, errors, warnings });
    heading.className = counts ? "" : "good";
    if (counts) heading.textContent = counts;
    else if (proved) heading.textContent = "No problems. Simulated children have played it.";
    else heading.textContent = "No problems so far.";
  };
  project.wasChecked.on(() => show(null));
  project.proved.on((findings) => show(findings.map((finding) => finding.problem)));
  return h("section", { id: "problems", "aria-label": "Problems", tabindex: 0 }, heading, list);
}

/** Problems in the game's other files come as plain text, and have no line in the script. */
function fileProblemRows(kind: "error" | "warning", texts: string[]): Node[] {
  // A terminal shows the file's line between the cause and the remedy. Here only the place is given.
  const withoutExcerpt = (text: string): string =>
    text.replace(/\n\s*--> (.+?):(\d+):\d+[^]*?\^+ ?/, " ($1, line $2). ");
  return texts.map((text) => h("li", { class: kind }, withoutExcerpt(text).replace(`${kind}: `, "")));
}

/** Returns a text such as "1 mistake and 2 warnings", which is empty if there are none. */
function countProblems({ problems, errors, warnings }: Omit<Checked, "players">): string {
  const errorCount = errors.length + problems.filter((problem) => problem.isError).length;
  const warningCount = warnings.length + problems.filter((problem) => !problem.isError).length;
  const parts: string[] = [];
  if (errorCount > 0) parts.push(count(errorCount, "mistake"));
  if (warningCount > 0) parts.push(count(warningCount, "warning"));
  return parts.join(" and ");
}
