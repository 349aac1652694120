/** The part of the Files panel that lists Max's lines, each with its recorder. */

import { button, type Child, h, labelled, refill } from "../dom";
import { isText } from "../engine";
import type { Project } from "../project";
import type { LineSource, ListedLine } from "../protocol";
import { recorder } from "../recorder";
import { LONGEST_SECONDS } from "./take";

const GROUPS: { source: LineSource; title: string; startsOpen: boolean }[] = [
  { source: "task", title: "In the task", startsOpen: true },
  { source: "script", title: "In the script", startsOpen: true },
  { source: "posture", title: "For postures", startsOpen: false },
  { source: "assembled", title: "Put together during play", startsOpen: false },
  { source: "hint", title: "Hints in the task", startsOpen: false },
];
const ABOUT =
  "Max can say any of them in your voice. Press Record, say the line, and press Stop. " +
  `A recording can last up to ${LONGEST_SECONDS} seconds.`;

export class LineList {
  private readonly search = h("input", { type: "search", oninput: () => this.showMatches() });
  private readonly groups = h("div", { class: "lines" });
  readonly dom = h(
    "div",
    {},
    h("h2", {}, "Max's lines"),
    h("p", {}, ABOUT),
    labelled("Find a line", this.search),
    this.groups,
  );
  private lines: ListedLine[] = [];
  /** What `lines` was listed from. */
  private sources: unknown[] = [];

  /** `useFile` asks for a sound, and adds it under the name that it is given. */
  constructor(
    private readonly project: Project,
    private readonly useFile: (name: string) => unknown,
  ) {}

  /** The names of the files that are recordings of the listed lines. */
  get recordings(): Set<string> {
    const { engine } = this.project;
    return new Set(this.lines.flatMap(({ text }) => engine.ask("line-recording", { line: text }).file ?? []));
  }

  /** Listing the lines takes a rehearsal of the game, so it is done only when they may have changed. */
  show(): void {
    const { game, files, hasErrors, engine } = this.project;
    const texts = [...files].filter(([name]) => isText(name)).map(([, bytes]) => bytes);
    const sources = [game.source, hasErrors, ...texts];
    const isTheSame = sources.length === this.sources.length && sources.every((it, at) => it === this.sources[at]);
    if (isTheSame) return;
    this.sources = sources;
    this.lines = hasErrors ? [] : engine.ask("lines", {});
    this.showMatches();
  }

  private showMatches(): void {
    const wanted = this.search.value.trim().toLowerCase();
    const matches = this.lines.filter(({ text }) => text.toLowerCase().includes(wanted));
    const excuse = this.project.hasErrors ? "Mend the script to see them." : "No line has those words.";
    refill(this.groups, [matches, wanted, excuse], () => {
      if (matches.length === 0) return [h("p", {}, excuse)];
      return GROUPS.map(({ source, title, startsOpen }) => {
        const lines = matches.filter((line) => line.source === source);
        return this.group(title, lines, startsOpen || wanted !== "");
      });
    });
  }

  private group(title: string, lines: ListedLine[], open: boolean): Child {
    if (lines.length === 0) return null;
    const list = h("ul", { class: "files" }, ...lines.map(({ text }) => this.row(text)));
    return h("details", { open }, h("summary", {}, `${title} (${lines.length})`), list);
  }

  private row(line: string): Node {
    const { project } = this;
    const useFile = (): unknown => this.useFile(project.engine.ask("line-recording", { line }).name);
    const alternative = button("Use a file", useFile, { class: "link" });
    return h("li", {}, h("span", {}, line), recorder(project, line, alternative));
  }
}
