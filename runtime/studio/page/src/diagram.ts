/** The diagram of states and transitions. It follows the cursor and play, and a click in it moves the cursor. */

import { BackgroundWorker } from "./background";
import { type Attributes, button, fill, h, labelled, svg } from "./dom";
import type { Project } from "./project";
import type { Diagram, Endpoint, Range } from "./protocol";
import type { Panel } from "./tabs";
import type { Graph, Layout, Point } from "./worker";

/** A box is a state if it has a range in the script. Otherwise it is one of `OTHER_PLACES`. */
type Box = { id: string; name: string; range?: Range };
/** An arrow stands for all the transitions from one box to another. */
type Arrow = { from: string; to: string; labels: string[]; ranges: Range[]; goesBack: boolean };
/** A box or an arrow that has been drawn, with the parts of the script that it stands for. */
type Drawn = { element: Element; ranges: Range[]; state?: string };

const OTHER_PLACES = {
  anywhere: "in any state",
  again: "again",
  back: "back",
  "worked-out": "worked out in play",
  end: "session ends",
};
const LETTER_WIDTH = 6.6;
/** Matches one line of a label, which ends at a space unless a word is too long for a line. */
const LABEL_LINE = /\S.{0,16}(?=\s|$)|\S{1,18}/gsu;
const MOST_LINES = 3;
const MORE = "and more";

export class DiagramPanel implements Panel {
  readonly label = "Diagram";
  readonly dom: HTMLElement;
  private readonly sheet = h("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": "The diagram" });
  private readonly conditions = h("input", { type: "checkbox", checked: true, onchange: () => this.update() });
  private readonly layoutWorker = new BackgroundWorker("arrange", (layout) => {
    this.layout = layout;
    this.draw();
  });
  private boxes: Box[] = [];
  private arrows: Arrow[] = [];
  /** The graph that was last sent to be laid out, in JSON. An edit that leaves it the same needs no new layout. */
  private graphJson = "";
  private layout: Layout | undefined;
  private drawn: Drawn[] = [];
  private zoom = 1;
  private isShown = false;
  private cursor = 0;
  private playingState: string | null = null;

  constructor(private readonly project: Project) {
    project.wasChecked.on(() => this.update());
    project.cursor.on((at) => {
      this.cursor = at;
      this.highlight();
      this.sheet.querySelector(".box.here")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    project.playing.on(({ state }) => {
      this.playingState = state;
      this.highlight();
    });
    const tools = h(
      "div",
      { class: "row" },
      button("Larger", () => this.zoomBy(1.25)),
      button("Smaller", () => this.zoomBy(0.8)),
      labelled("Show conditions", this.conditions),
    );
    this.dom = h("div", { class: "diagram" }, tools, this.sheet);
  }

  shown(isShown: boolean): void {
    this.isShown = isShown;
    this.update();
  }

  private update(): void {
    if (!this.isShown) return;
    const { boxes, arrows } = gather(this.project.engine.text("diagram", {}), this.conditions.checked);
    this.boxes = boxes;
    this.arrows = arrows;
    const graph = measure(boxes, arrows);
    const graphJson = JSON.stringify(graph);
    if (boxes.length === 0) {
      this.graphJson = "";
      this.layout = undefined;
      this.layoutWorker.stop();
      fill(this.sheet, h("p", {}, "This script has no states yet."));
    } else if (graphJson === this.graphJson) {
      this.draw();
    } else {
      this.graphJson = graphJson;
      this.layout = undefined;
      this.layoutWorker.start(graph);
    }
  }

  private zoomBy(factor: number): void {
    this.zoom *= factor;
    this.draw();
  }

  private draw(): void {
    if (!this.layout || !this.isShown) return;
    const { width, height, nodes, edges } = this.layout;
    const arrows = this.arrows.map((arrow, at): Drawn => {
      const element = drawArrow(arrow, edges[at], () => this.revealNext(arrow.ranges));
      return { element, ranges: arrow.ranges };
    });
    const boxes = this.boxes.map((box, at): Drawn => {
      const ranges = box.range ? [box.range] : [];
      const starts = ranges.map(([from]): Range => [from, from]);
      const element = drawBox(box, nodes[at], () => this.revealNext(starts));
      return { element, ranges, state: box.range ? box.name : undefined };
    });
    this.drawn = [...arrows, ...boxes];

    const scaleToFit = (this.sheet.clientWidth - 20) / width;
    const scale = this.zoom * Math.min(1.15, Math.max(0.8, scaleToFit));
    const size = { viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale };
    fill(this.sheet, svg("svg", size, arrowhead(), ...this.drawn.map(({ element }) => element)));
    this.highlight();
  }

  /** Shows the first of `ranges` that is after the cursor, so that repeated clicks visit each in turn. */
  private revealNext(ranges: Range[]): void {
    const next = ranges.find(([from]) => from > this.cursor) ?? ranges[0];
    if (next) this.project.reveal.emit(next);
  }

  private highlight(): void {
    for (const { element, ranges, state } of this.drawn) {
      const hasCursor = ranges.some(([from, to]) => from <= this.cursor && this.cursor <= to);
      element.classList.toggle("here", hasCursor);
      element.classList.toggle("playing", state === this.playingState);
    }
  }
}

function gather({ states, ways }: Diagram, withConditions: boolean): { boxes: Box[]; arrows: Arrow[] } {
  if (states.length === 0) return { boxes: [], arrows: [] };
  const boxes = new Map(states.map(({ name, range }, at): [string, Box] => [`${at}`, { id: `${at}`, name, range }]));
  const arrows = new Map<string, Arrow>();
  // An endpoint that is not a state gets a separate box for each state that it joins, which avoids long arrows.
  const boxFor = (place: Endpoint | "again", otherEnd: Endpoint): string => {
    if (typeof place === "number") return `${place}`;
    const id = `${place} ${otherEnd}`;
    if (!boxes.has(id)) boxes.set(id, { id, name: OTHER_PLACES[place] });
    return id;
  };
  for (const way of ways) {
    const from = boxFor(way.from, way.to);
    const to = boxFor(way.to === way.from ? "again" : way.to, way.from);
    const key = `${from}>${to}`;
    const arrow = arrows.get(key) ?? { from, to, labels: [], ranges: [], goesBack: false };
    if (withConditions) {
      // Only an arrow's first transition has its conditions written out.
      if (arrow.ranges.length === 0) arrow.labels = wrap(way.conditions.join(", "));
      else arrow.labels = [...arrow.labels.filter((label) => label !== MORE), MORE];
    }
    arrow.ranges.push(way.range);
    arrows.set(key, arrow);
  }
  markBackEdges("0", [...arrows.values()], new Map());
  return { boxes: [...boxes.values()], arrows: [...arrows.values()] };
}

/**
 * Marks the arrows that close a loop, by a depth-first search. They are laid out reversed, so that the first state
 * is at the top. `isOnPath` has each box that has been visited, and is true for those on the current path.
 */
function markBackEdges(from: string, arrows: Arrow[], isOnPath: Map<string, boolean>): void {
  isOnPath.set(from, true);
  for (const arrow of arrows) {
    if (arrow.from !== from) continue;
    arrow.goesBack = isOnPath.get(arrow.to) ?? false;
    if (!isOnPath.has(arrow.to)) markBackEdges(arrow.to, arrows, isOnPath);
  }
  isOnPath.set(from, false);
}

function wrap(text: string): string[] {
  const lines = (text.match(LABEL_LINE) ?? []).map((line) => line.trim());
  return lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES - 1), "…"] : lines;
}

const sizeOfBox = ({ name, range }: Box) => ({
  width: name.length * (range ? 8.6 : LETTER_WIDTH) + 28,
  height: range ? 36 : 24,
});
const sizeOfLabel = ({ labels }: Arrow) => ({
  width: Math.max(0, ...labels.map((label) => label.length * LETTER_WIDTH)),
  height: labels.length * 14,
});

function measure(boxes: Box[], arrows: Arrow[]): Graph {
  return {
    nodes: boxes.map((box) => ({ id: box.id, ...sizeOfBox(box) })),
    edges: arrows.map((arrow) => ({
      from: arrow.goesBack ? arrow.to : arrow.from,
      to: arrow.goesBack ? arrow.from : arrow.to,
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
  const stateClass = box.id === "0" ? "box first" : "box";
  const attributes: Attributes = box.range
    ? { class: stateClass, role: "button", tabindex: 0, onclick, onkeydown }
    : { class: "place" };
  const outline = svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 12 });
  return svg("g", attributes, outline, svg("text", { x, y: y + 4.5 }, box.name));
}

function drawArrow(arrow: Arrow, edge: Layout["edges"][number] | undefined, onclick: () => void): Element {
  const { x = 0, y = 0, points = [] } = edge ?? {};
  const d = smoothPath(arrow.goesBack ? points.toReversed() : points);
  const top = y - sizeOfLabel(arrow).height / 2 + 11;
  const labels = arrow.labels.map((label, at) => svg("text", { x, y: top + at * 14 }, label));
  // The first path is wide and invisible, to make the arrow easier to click.
  const paths = [svg("path", { d, class: "reach" }), svg("path", { d, "marker-end": "url(#head)" })];
  return svg("g", { class: "arrow", onclick }, ...paths, ...labels);
}

/** Makes an SVG path from the first point to the last, which curves at each point between them. */
function smoothPath(points: Point[]): string {
  const commands = points.map(({ x, y }, at) => {
    if (at === 0) return `M${x} ${y}`;
    const next = points[at + 1];
    if (!next) return `L${x} ${y}`;
    return `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return commands.join("");
}

function arrowhead(): Element {
  return svg(
    "marker",
    { id: "head", viewBox: "0 0 10 10", refX: 9, refY: 5, markerWidth: 6, markerHeight: 6, orient: "auto" },
    svg("path", { d: "M0 0L10 5L0 10z" }),
  );
}
