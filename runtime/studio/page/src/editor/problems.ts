/** The checker's problems and the proof's, underlined in the script and listed beneath it. */

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { button, count, fill, h, sentence } from "../dom";
import type { Project } from "../project";
import type { Problem } from "../protocol";

export function problemList(project: Project, view: EditorView): HTMLElement {
  const [heading, list] = [h("h2", { role: "status" }), h("ul")];

  const show = (proved: Problem[] | null): void => {
    const { problems: checked, errors, warnings } = project.checked;
    const [problems, doc] = [[...checked, ...(proved ?? [])], view.state.doc];
    /** A fix belongs to the text that was checked. */
    const mend = ({ fix }: Problem): void => {
      if (fix && view.state.doc === doc)
        view.dispatch({ changes: fix, selection: { anchor: fix[0]?.from ?? 0 }, scrollIntoView: true });
      project.check();
      view.focus();
    };
    const underline = (problem: Problem): Diagnostic => ({
      from: problem.range[0],
      to: problem.range[1],
      severity: problem.isError ? "error" : "warning",
      message: `${sentence(problem.message)} ${sentence(problem.remedy)}`,
      actions: problem.fix ? [{ name: "Fix", apply: () => mend(problem) }] : [],
    });
    const row = (problem: Problem): Node =>
      h(
        "li",
        { class: problem.isError ? "error" : "warning" },
        button(`Line ${doc.lineAt(problem.range[0]).number}`, () => project.reveal.emit(problem.range), {
          class: "link",
        }),
        h("span", {}, h("b", {}, sentence(problem.message)), ` ${sentence(problem.remedy)}`),
        problem.fix && button("Fix", () => mend(problem), { class: "main" }),
      );
    const elsewhere = (kind: string) => (text: string) => h("li", { class: kind }, text.replace(`${kind}: `, ""));
    view.dispatch(setDiagnostics(view.state, problems.map(underline)));
    const gravestFirst = problems.toSorted((a, b) => Number(b.isError) - Number(a.isError));
    fill(list, ...errors.map(elsewhere("error")), ...gravestFirst.map(row), ...warnings.map(elsewhere("warning")));

    const mistakes = errors.length + problems.filter((problem) => problem.isError).length;
    const doubts = errors.length + warnings.length + problems.length - mistakes;
    const found = [mistakes > 0 && count(mistakes, "mistake"), doubts > 0 && count(doubts, "warning")].filter(Boolean);
    heading.className = found.length > 0 ? "" : "good";
    heading.textContent =
      found.join(" and ") || (proved ? "No problems. Simulated children have played it." : "No problems so far.");
  };
  project.wasChecked.on(() => show(null));
  project.proved.on((findings) => show(findings.map((finding) => finding.problem)));
  return h("section", { id: "problems", "aria-label": "Problems", tabindex: 0 }, heading, list);
}
