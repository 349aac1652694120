/** The steps that Undo takes back and Redo makes again. Each holds the whole game or visit, so it serves every panel. */

import type { Work } from "./drafts";
import type { Files } from "./engine";

export type Direction = "undo" | "redo";

/** A game or a visit at one moment. Nothing in it is ever changed, so snapshots share whatever they have in common. */
export type Snapshot = { work: Work; files: Files };

export type Step = {
  /** What was done, as in "removing dog.png". */
  what: string;
  /** The label of the panel in which it shows, unless it shows in the script or the header. */
  panel?: string;
  /** The game as it will be once the step is taken. */
  snapshot: Snapshot;
};

/** A step, and its place among the steps of all histories. The greatest is the nearest. */
export type OrderedStep = Step & { order: number };

let latestOrder = 0;

export class History {
  /** The nearest step in each direction is last. */
  private readonly steps: Record<Direction, OrderedStep[]> = { undo: [], redo: [] };
  /** What the latest step changes, for as long as more changes to that may join it. */
  private openSubject: string | undefined;

  next(direction: Direction): OrderedStep | undefined {
    return this.steps[direction].at(-1);
  }

  /** Notes a change to `subject`, whose step holds the game from before it. Returns whether a new step began. */
  record(subject: string, step: Step): boolean {
    this.steps.redo = [];
    if (subject === this.openSubject) return false;
    this.openSubject = subject;
    this.push("undo", step);
    return true;
  }

  endStep(): void {
    this.openSubject = undefined;
  }

  /** Returns the next step in a direction, and makes `now` the next in the other. */
  take(direction: Direction, now: Snapshot): Step | undefined {
    this.endStep();
    const step = this.steps[direction].pop();
    if (step) this.push(direction === "undo" ? "redo" : "undo", { ...step, snapshot: now });
    return step;
  }

  /** Notes a change that another history holds. Like any other, it leaves nothing to redo. */
  recordElsewhere(): void {
    this.endStep();
    this.steps.redo = [];
  }

  private push(direction: Direction, step: Step): void {
    latestOrder += 1;
    this.steps[direction].push({ ...step, order: latestOrder });
  }
}
