/** The states and the ways between them. It follows the cursor and play, and a click in it moves the cursor. */

import { BackgroundWorker } from "./background";
import { type Attributes, button, fill, h, labelled, svg } from "./dom";
import type { Project } from "./project";
import type { Diagram, Endpoint, Range } from "./protocol";
import type { Panel } from "./tabs";
import type { Graph, Layout, Point } from "./worker";

type Box = { id: string; name: string; range?: Range };
/** All the ways from one box to another. */
type Arrow = { from: string; to: string; labels: string[]; ranges: Range[]; goesBack: boolean };

const OTHER_PLACES = {
  anywhere: "in any state",
  again: "again",
  back: "back",
  "worked-out": "worked out in play",
  end: "session ends",
};
const LETTER = 6.6;
const LABEL_LINE = /\S.{0,16}(?=\s|$)|\S{1,18}/gsu;
const MOST_LINES = 3;
const MORE = "and more";

export function diagram(project: Project): Panel {
  const sheet = h("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": "The diagram" });
  const conditions = h("input", { type: "checkbox", checked: true, onchange: () => update() });
  let [boxes, arrows]: [Box[], Arrow[]] = [[], []];
  let [shape, layout, zoom, isShown]: [string, Layout | undefined, number, boolean] = ["", undefined, 1, false];
  let [cursor, playing]: [number, string | null] = [0, null];
  let marks: [Element, Range[], string?][] = [];

  const highlight = (): void => {
    for (const [element, ranges, name] of marks) {
      element.classList.toggle(
        "here",
        ranges.some(([from, to]) => from <= cursor && cursor <= to),
      );
      element.classList.toggle("playing", name === playing);
    }
  };
  const draw = (): void => {
    if (!layout || !isShown) return;
    const { width, height, nodes, edges } = layout;
    const go = (ranges: Range[]): void => {
      const next = ranges.find(([from]) => from > cursor) ?? ranges[0];
      if (next) project.reveal.emit(next);
    };
    marks = [
      ...arrows.map((arrow, at): [Element, Range[]] => [
        drawArrow(arrow, edges[at], () => go(arrow.ranges)),
        arrow.ranges,
      ]),
      ...boxes.map((box, at): [Element, Range[], string?] => {
        const ranges = box.range ? [box.range] : [];
        return [drawBox(box, nodes[at], () => go(ranges.map(([from]) => [from, from]))), ranges, box.range && box.name];
      }),
    ];
    const scale = zoom * Math.min(1.15, Math.max(0.8, (sheet.clientWidth - 20) / width));
    const head = svg(
      "marker",
      { id: "head", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 6, markerHeight: 6, orient: "auto" },
      svg("path", { d: "M0 0L10 5L0 10z" }),
    );
    fill(
      sheet,
      svg(
        "svg",
        { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale },
        head,
        ...marks.map(([element]) => element),
      ),
    );
    highlight();
  };
  const arranger = new BackgroundWorker("arrange", (arranged) => {
    layout = arranged;
    draw();
  });
  const update = (): void => {
    if (!isShown) return;
    [boxes, arrows] = gather(project.engine.text("diagram", {}), conditions.checked);
    const graph = measure(boxes, arrows);
    if (boxes.length === 0) {
      [shape, layout] = ["", undefined];
      arranger.ignoreResults();
      fill(sheet, h("p", {}, "This script has no states yet."));
    } else if (shape === JSON.stringify(graph)) draw();
    else {
      [shape, layout] = [JSON.stringify(graph), undefined];
      arranger.start(graph);
    }
  };
  project.wasChecked.on(update);
  project.cursor.on((at) => {
    cursor = at;
    highlight();
    sheet.querySelector(".box.here")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
  project.playing.on(({ state }) => [(playing = state), highlight()]);
  const zoomBy = (factor: number) => () => [(zoom *= factor), draw()];
  const tools = h(
    "div",
    { class: "row" },
    button("Larger", zoomBy(1.25)),
    button("Smaller", zoomBy(0.8)),
    labelled("Show conditions", conditions),
  );
  return {
    label: "Diagram",
    dom: h("div", { class: "diagram" }, tools, sheet),
    shown: (now) => (isShown = now) && update(),
  };
}

function gather({ states, ways }: Diagram, withConditions: boolean): [Box[], Arrow[]] {
  const boxes = new Map(states.map(({ name, range }, at): [string, Box] => [`${at}`, { id: `${at}`, name, range }]));
  const arrows = new Map<string, Arrow>();
  // Each state has its own boxes for what is not a state, which spares the sheet many long arrows.
  const boxFor = (place: Endpoint | "again", partner: Endpoint): string => {
    const id = typeof place === "number" ? `${place}` : `${place} ${partner}`;
    if (typeof place !== "number" && !boxes.has(id)) boxes.set(id, { id, name: OTHER_PLACES[place] });
    return id;
  };
  for (const way of states.length > 0 ? ways : []) {
    const [from, to] = [boxFor(way.from, way.to), boxFor(way.to === way.from ? "again" : way.to, way.from)];
    const arrow = arrows.get(`${from}>${to}`) ?? { from, to, labels: [], ranges: [], goesBack: false };
    if (withConditions && arrow.ranges.length === 0) arrow.labels = wrap(way.conditions.join(", "));
    else if (withConditions) arrow.labels = [...arrow.labels.filter((it) => it !== MORE), MORE];
    arrow.ranges.push(way.range);
    arrows.set(`${from}>${to}`, arrow);
  }
  markWaysBack("0", [...arrows.values()], new Map());
  return [[...boxes.values()], [...arrows.values()]];
}

/** Marks the arrows that close a loop, so that play can run down the sheet from its first state. */
function markWaysBack(from: string, arrows: Arrow[], isOnTheWay: Map<string, boolean>): void {
  isOnTheWay.set(from, true);
  for (const arrow of arrows.filter((it) => it.from === from)) {
    arrow.goesBack = isOnTheWay.get(arrow.to) ?? false;
    if (!isOnTheWay.has(arrow.to)) markWaysBack(arrow.to, arrows, isOnTheWay);
  }
  isOnTheWay.set(from, false);
}

function wrap(text: string): string[] {
  const lines = (text.match(LABEL_LINE) ?? []).map((line) => line.trim());
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}

const sizeOfBox = ({ name, range }: Box) => ({
  width: name.length * (range ? 8.6 : LETTER) + 28,
  height: range ? 36 : 24,
});
const sizeOfLabel = ({ labels }: Arrow) => ({
  width: Math.max(0, ...labels.map((it) => it.length * LETTER)),
  height: labels.length * 14,
});

function measure(boxes: Box[], arrows: Arrow[]): Graph {
  return {
    nodes: boxes.map((box) => ({ id: box.id, ...sizeOfBox(box) })),
    edges: arrows.map((arrow) => ({
      ...(arrow.goesBack ? { from: arrow.to, to: arrow.from } : { from: arrow.from, to: arrow.to }),
      ...sizeOfLabel(arrow),
    })),
  };
}

function drawBox(box: Box, { x, y }: Point = { x: 0, y: 0 }, onclick: () => void): Element {
  const { width, height } = sizeOfBox(box);
  const onkeydown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onclick();
  };
  const kind: Attributes = box.range
    ? { class: box.id === "0" ? "box first" : "box", role: "button", tabindex: 0, onclick, onkeydown }
    : { class: "place" };
  const outline = svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 12 });
  return svg("g", kind, outline, svg("text", { x, y: y + 4.5 }, box.name));
}

function drawArrow(arrow: Arrow, edge: Layout["edges"][number] | undefined, onclick: () => void): Element {
  const { x = 0, y = 0, points: down = [] } = edge ?? {};
  const points = arrow.goesBack ? down.toReversed() : down;
  const d = points.map((point, at) => {
    const next = points[at + 1];
    if (at === 0 || !next) return `${at === 0 ? "M" : "L"}${point.x} ${point.y}`;
    return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  const top = y - sizeOfLabel(arrow).height / 2 + 11;
  const labels = arrow.labels.map((label, at) => svg("text", { x, y: top + at * 14 }, label));
  const paths = [
    svg("path", { d: d.join(""), class: "reach" }),
    svg("path", { d: d.join(""), "marker-end": "url(#head)" }),
  ];
  return svg("g", { class: "arrow", onclick }, ...paths, ...labels);
}
