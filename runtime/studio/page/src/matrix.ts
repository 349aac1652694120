/** A world's interaction matrix: who does what to whom. */

import { dialog } from "./dialogs";
import { button, fill, h, labelled, options } from "./dom";
import type { Project } from "./project";
import type { Cell, Matrix, Row } from "./protocol";
import type { Panel } from "./tabs";

const NOBODY = "nobody";

export function matrix(project: Project): Panel {
  const dom = h("div", { class: "prose" });
  let isShown = false;
  const show = (): void => {
    if (isShown) fill(dom, h("h2", {}, "Who does what to whom"), ...content(project));
  };
  project.filesChanged.on(show);
  const shown = (isNowShown: boolean): void => {
    isShown = isNowShown;
    show();
  };
  return { label: "World", dom, shown };
}

function content(project: Project): Node[] {
  const all = project.engine.ask("matrix", {});
  const { cells, end } = all;
  if (!end) return [h("p", {}, "This game has no world. To see one, choose New, and then shop.")];
  const sources = [...new Set(cells.map(({ row }) => row.source))];
  const targets = [...new Set(cells.map(({ row }) => row.target))];
  const entry = (cell: Cell): Node => {
    const { does, priority, distance, in_passing } = cell.row;
    const details = [in_passing ? "in passing" : priority];
    if (distance !== null) details.push(`${Number(distance.toFixed(2))} m`);
    return button(`${does} (${details.join(", ")})`, () => edit(cell, all, project), { disabled: cell.isImported });
  };
  const tableCell = (source: string, target: string | null): Node => {
    const matching = cells.filter(({ row }) => row.source === source && row.target === target);
    return h("td", {}, ...matching.map(entry));
  };
  const tableRow = (target: string | null): Node =>
    h("tr", {}, h("th", { scope: "row" }, target ?? NOBODY), ...sources.map((source) => tableCell(source, target)));
  const headings = h(
    "tr",
    {},
    h("th", { scope: "col" }, "Done to"),
    ...sources.map((source) => h("th", { scope: "col" }, `by ${source}`)),
  );
  const newRow = { source: sources[0] ?? "", does: "", target: null, priority: 1, distance: null, in_passing: false };
  const add = (): Promise<void> => edit({ ...end, row: newRow, isImported: false }, all, project);
  return [
    h(
      "p",
      {},
      "Each has its priority and distance. Of all that a thing could do, it does the one of highest priority.",
    ),
    h("div", { class: "matrix", tabindex: 0 }, h("table", {}, headings, ...targets.map(tableRow))),
    h("p", {}, button("Add an interaction", add, { class: "main" })),
    h(
      "p",
      {},
      "Families and the interactions themselves are in the world's files, under Files. Grey ones come from an ontology.",
    ),
  ];
}

async function edit({ file, at, row }: Cell, all: Matrix, project: Project): Promise<void> {
  const changed = await askForRow(row, all);
  if (changed === undefined) return;
  const text = project.engine.ask("set-row", { file, at, row: changed });
  await project.setFile(file, new TextEncoder().encode(text));
}

function select(names: string[], value: string): HTMLSelectElement {
  const field = h("select", {}, ...options(names.map((name) => [name, name || NOBODY])));
  if (names.includes(value)) field.value = value;
  return field;
}

/** Gives the edited row, null if the therapist removes it, or undefined if they cancel. */
function askForRow(row: Row, { families, interactions }: Matrix): Promise<Row | null | undefined> {
  const source = select(families, row.source);
  const target = select(["", ...families], row.target ?? "");
  const does = select(Object.keys(interactions), row.does);
  const meaning = h("pre", { tabindex: 0 });
  const explain = (): void => {
    const parts = Object.entries(interactions[does.value] ?? {});
    meaning.textContent = parts.map(([part, text]) => `${part}: ${text.trim().replace(/\n\s+/g, "\n  ")}`).join("\n");
  };
  does.addEventListener("change", explain);
  explain();
  const priority = h("input", { type: "number", required: true, min: -9999, max: 9999, value: row.priority });
  const distance = h("input", {
    type: "number",
    min: 0,
    max: 1000,
    step: "any",
    value: row.distance === null ? "" : Number(row.distance.toFixed(3)),
  });
  const passing = h("input", { type: "checkbox", checked: row.in_passing });
  const fields: [string, HTMLElement][] = [
    ["Who", source],
    ["Does", does],
    ["To", target],
    ["Priority", priority],
    ["Within metres (empty for any)", distance],
    ["In passing, without using its turn", passing],
  ];
  return dialog<Row | null>("An interaction", (close) => {
    const onsubmit = (event: Event): void => {
      event.preventDefault();
      close({
        source: source.value,
        does: does.value,
        target: target.value || null,
        priority: priority.valueAsNumber,
        distance: distance.value === "" ? null : distance.valueAsNumber,
        in_passing: passing.checked,
      });
    };
    const remove = row.does !== "" && button("Remove", () => close(null), { class: "grave" });
    const actions = h("p", { class: "row" }, h("button", { class: "main" }, "OK"), remove);
    const rows = fields.map(([label, field]) => h("p", {}, labelled(label, field)));
    return [h("form", { onsubmit }, ...rows, meaning, actions)];
  });
}
