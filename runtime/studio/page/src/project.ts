/** The game that is being written, and the signals by which the page's parts tell one another about it. */

import * as drafts from "./drafts";
import type { Draft, Work } from "./drafts";
import { type Bytes, type Engine, type Files, isTask } from "./engine";
import { type Direction, History, type Snapshot, type Step } from "./history";
import { Keeper, type Keeping } from "./keeping/keeper";
import type { Checked, Finding, Range, Sketch } from "./protocol";

export class Signal<T> {
  private readonly listeners: ((value: T) => unknown)[] = [];

  on(listener: (value: T) => unknown): void {
    this.listeners.push(listener);
  }

  emit(value: T): void {
    this.listeners.forEach((listener) => listener(value));
  }
}

/** The script is checked this long after the last keystroke, in milliseconds. */
const CHECK_DELAY_MS = 120;
/** Typing keeps a version this often, in milliseconds. Every other step keeps one of its own. */
const VERSION_EVERY_MS = 60_000;
/** Typing also keeps a version when one edit takes out this many characters. */
const LARGE_CUT = 20;

/** A game that this tab has opened. */
type Visited = { keeper: Keeper; history: History };

/** What a change is. Changes to the same `subject` can join in one step of Undo. */
type Change = Omit<Step, "snapshot"> & { subject: string; isTyping?: boolean };

export class Project {
  checked: Checked = { problems: [], errors: [], warnings: [] };
  /** What simulated children have found in the game as it is now. It is null until they have finished. */
  findings: Finding[] | null = null;
  /** The label of the panel that is in view. */
  panel = "";
  /** Another game has taken this one's place. */
  readonly opened = new Signal<void>();
  /** Undo, Redo or an earlier version has changed `game`, so each panel must show its part of it again. */
  readonly restored = new Signal<void>();
  /** The therapist has done something that Undo can take back. */
  readonly recorded = new Signal<void>();
  /** The script or the files have changed. */
  readonly changed = new Signal<void>();
  /** The game has been checked since it last changed. */
  readonly wasChecked = new Signal<Checked>();
  /** Simulated children have finished playing the game. */
  readonly proved = new Signal<Finding[]>();
  readonly filesChanged = new Signal<void>();
  /** The draft has been written, or the browser has refused it. */
  readonly stored = new Signal<Keeping>();
  /** Another tab has changed or deleted this game, and this tab has kept its own. */
  readonly clashed = new Signal<"changed" | "deleted">();
  /** The cursor has moved to this place in the script. */
  readonly cursor = new Signal<number>();
  /** Asks the editor to select this range and scroll to it. */
  readonly reveal = new Signal<Range>();
  /** Play has reached this state and this rule. */
  readonly playing = new Signal<{ state: string | null; rule: Range | null }>();

  private current = this.visit(drafts.newDraft("", ""), new Map(), false);
  /** The games that were open before, and that have steps to undo or could not be stored. */
  private readonly left = new Set<Visited>();
  /** The timer of the check that is due, or 0. */
  private checkTimer = 0;

  constructor(readonly engine: Engine) {
    drafts.watch((draft) => {
      if (draft.id === this.game.id) void this.answerOtherTab();
    });
    this.changed.on(() => (this.findings = null));
    this.proved.on((findings) => (this.findings = findings));
    addEventListener("beforeunload", (event) => {
      const isAtRisk = ({ keeper }: Visited): boolean =>
        keeper.keeping === "writing" || (keeper.isEdited && keeper.keeping !== "kept");
      if ([this.current, ...this.left].some(isAtRisk)) event.preventDefault();
    });
  }

  get game(): Draft {
    return this.current.keeper.game;
  }

  get files(): Files {
    return this.current.keeper.files;
  }

  get history(): History {
    return this.current.history;
  }

  /** Whether the checker has found a mistake. The proof's are in `findings`. */
  get hasErrors(): boolean {
    return this.checked.errors.length > 0 || this.checked.problems.some((problem) => problem.isError);
  }

  /** The games that the browser has refused to store, as this tab has them. */
  get unstoredGames(): Draft[] {
    return this.refusedKeepers().map((keeper) => keeper.game);
  }

  /** Opens a new game, or the stored draft that is identical to it. The game that was open stays stored. */
  async create(name: string, source: string, files: Files = new Map()): Promise<void> {
    const candidates = drafts.all().filter((draft) => draft.name === name && draft.source === source);
    for (const game of candidates) {
      if (areSameFiles(await drafts.filesOf(game), files)) return this.open(game);
    }
    this.show(this.visit(drafts.newDraft(name, source), files, false));
    await this.current.keeper.store();
  }

  async open(game: Draft): Promise<void> {
    const known = [this.current, ...this.left].find(({ keeper }) => keeper.game.revision === game.revision);
    this.show(known ?? this.visit(game, await drafts.filesOf(game), true));
    this.current.keeper.holdItsPlace();
  }

  /** Records an edit. The editor has already given the new text to the engine. */
  edit(source: string, bookmarks: number[], removedCount: number): void {
    if (source === this.game.source) {
      void this.current.keeper.change({ bookmarks }, this.files);
      return;
    }
    if (removedCount >= LARGE_CUT) this.keepVersion("Before taking text out of the script");
    void this.apply({ source, bookmarks }, this.files, {
      subject: "script",
      what: "a change to the script",
      isTyping: true,
    });
    this.checkSoon();
  }

  rename(name: string): void {
    void this.apply({ name }, this.files, { subject: "name", what: "a change to the name" });
  }

  storeSketch(sketch: Sketch): void {
    if (JSON.stringify(sketch) === JSON.stringify(this.game.sketch)) return;
    void this.apply({ sketch }, this.files, { subject: "sketch", what: "a change to the posture", panel: "Postures" });
  }

  storePlanning(planning: drafts.Planning): void {
    if (JSON.stringify(planning) === JSON.stringify(this.game.planning)) return;
    void this.apply({ planning }, this.files, { subject: "planning", what: "a change to the plan", panel: "Plan" });
  }

  /** Adds or replaces a file. Without `bytes`, it removes the file. */
  async setFile(givenName: string, bytes?: Bytes): Promise<void> {
    const name = givenName.toLowerCase();
    const files = new Map(this.files);
    let what = `removing ${name}`;
    if (bytes) {
      what = files.has(name) ? `a change to ${isTask(name) ? "the task" : name}` : `adding ${name}`;
      // A file is stored under the identity of its bytes, so two names must not share them.
      files.set(name, bytes.slice());
    } else {
      files.delete(name);
    }
    const written = this.apply({}, files, { subject: "files", what, panel: this.panel });
    this.useFiles();
    await written;
  }

  /** Undoes or redoes one step, and returns it. */
  takeStep(direction: Direction): Step | undefined {
    const isNewWork = !this.history.next("redo");
    const step = this.history.take(direction, this.snapshot());
    if (step) this.restore(step.snapshot, isNewWork ? "Before Undo" : undefined);
    return step;
  }

  /** Goes back to an earlier version, as a step that can be undone. */
  async goBackTo(version: Draft): Promise<void> {
    const files = await drafts.filesOf(version);
    const what = "going back to an earlier version";
    this.history.record("version", { what, snapshot: this.snapshot() });
    this.history.endStep();
    this.restore({ work: workOf(version), files }, `Before ${what}`);
    this.recorded.emit();
  }

  keepVersion(occasion: string): void {
    this.current.keeper.keepVersion(occasion);
  }

  /** Tries again to store what the browser has refused. */
  async storeAgain(): Promise<void> {
    await Promise.all(this.refusedKeepers().map((keeper) => keeper.store()));
  }

  check(checked = this.engine.text("check", {})): void {
    clearTimeout(this.checkTimer);
    this.checkTimer = 0;
    this.checked = checked;
    this.wasChecked.emit(checked);
  }

  /** Checks the game now, unless that has been done since it last changed. */
  finishChecking(): void {
    if (this.checkTimer !== 0) this.check();
  }

  private visit(game: Draft, files: Files, isStored: boolean): Visited {
    const keeper: Keeper = new Keeper(game, files, isStored, () => {
      if (keeper !== this.current.keeper) return;
      drafts.setCurrent(keeper.game, false);
      this.stored.emit(keeper.keeping);
    });
    return { keeper, history: new History() };
  }

  private refusedKeepers(): Keeper[] {
    const keepers = [this.current, ...this.left].map(({ keeper }) => keeper);
    return keepers.filter(({ keeping }) => keeping === "full" || keeping === "blocked");
  }

  private show(visited: Visited): void {
    const { keeper } = this.current;
    if (keeper.isEdited || keeper.keeping !== "kept") this.left.add(this.current);
    this.left.delete(visited);
    this.current = visited;
    drafts.setCurrent(this.game, true);
    this.opened.emit();
    this.useFiles();
    this.stored.emit(drafts.isBlocked() ? "blocked" : visited.keeper.keeping);
  }

  /** A tab that has not changed the game shows the other tab's work. One that has keeps its own, as a copy. */
  private async answerOtherTab(): Promise<void> {
    const { keeper } = this.current;
    const rival = keeper.rival();
    if (rival && !keeper.isEdited) {
      const files = await drafts.filesOf(rival);
      const isStillWanted = keeper === this.current.keeper && !keeper.isEdited && drafts.has("game", rival);
      if (isStillWanted && keeper.isDisplaced) this.show(this.visit(rival, files, true));
    } else if (rival || keeper.isDisplaced) {
      keeper.holdItsPlace();
      this.clashed.emit(rival ? "changed" : "deleted");
    }
  }

  private snapshot(): Snapshot {
    return { work: workOf(this.game), files: this.files };
  }

  private apply(work: Partial<Work>, files: Files, { subject, what, panel, isTyping }: Change): Promise<void> {
    const { keeper, history } = this.current;
    const { id } = this.game;
    const isNewStep = history.record(subject, { what, panel, snapshot: this.snapshot() });
    const isVersionDue = isTyping ? Date.now() - keeper.versionKeptAt >= VERSION_EVERY_MS : isNewStep;
    const written = keeper.change(work, files, isVersionDue ? `Before ${what}` : undefined);
    if (this.game.id !== id) this.clashed.emit("changed");
    drafts.setCurrent(this.game, true);
    this.recorded.emit();
    return written;
  }

  private restore({ work, files }: Snapshot, occasion?: string): void {
    const before = this.snapshot();
    // Setting a bookmark is no step, so the bookmarks stay unless the script changes under them.
    const { bookmarks } = work.source === before.work.source ? before.work : work;
    void this.current.keeper.change({ ...work, bookmarks }, files, occasion);
    this.restored.emit();
    if (files !== before.files) this.useFiles();
    else if (work.source !== before.work.source) this.checkSoon();
  }

  private checkSoon(): void {
    this.changed.emit();
    clearTimeout(this.checkTimer);
    this.checkTimer = window.setTimeout(() => this.check(), CHECK_DELAY_MS);
  }

  private useFiles(): void {
    this.changed.emit();
    this.check(this.engine.useFiles(this.files));
    this.filesChanged.emit();
  }
}

function workOf({ name, source, bookmarks, sketch, planning }: Draft): Work {
  return { name, source, bookmarks, sketch, planning };
}

function areSameFiles(one: Files, other: Files): boolean {
  const equal = (a: Bytes, b?: Bytes): boolean => a.length === b?.length && a.every((byte, at) => byte === b[at]);
  return one.size === other.size && [...one].every(([name, bytes]) => equal(bytes, other.get(name)));
}
