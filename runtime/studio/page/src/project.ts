/** The game that is being written, and the signals by which the page's parts tell one another about it. */

import * as drafts from "./drafts";
import type { Draft } from "./drafts";
import { type Bytes, type Engine, type Files, isTask } from "./engine";
import type { Snapshot } from "./history";
import { type Change, Workspace } from "./keeping/workspace";
import type { Checked, Finding, Range, Sketch } from "./protocol";
import { Signal } from "./signal";
import { Visits } from "./visit/workspace";

/** The script is checked this long after the last keystroke, in milliseconds. */
const CHECK_DELAY_MS = 120;
/** Typing keeps a version when one edit takes out this many characters. */
const LARGE_CUT = 20;

/** The new bytes of each file that changes. One that has none is removed. */
export type FileChanges = Map<string, Bytes | undefined>;

export class Project extends Workspace {
  readonly visits = new Visits();
  checked: Checked = { problems: [], errors: [], warnings: [], players: null };
  /** What simulated children have found in the game as it is now. It is null until they have finished. */
  findings: Finding[] | null = null;
  /** The label of the panel that is in view. */
  panel = "";
  /** The script or the files have changed. */
  readonly changed = new Signal<void>();
  /** The game has been checked since it last changed. */
  readonly wasChecked = new Signal<Checked>();
  /** Simulated children have finished playing the game. */
  readonly proved = new Signal<Finding[]>();
  readonly filesChanged = new Signal<void>();
  /** The form has changed the script, so the editor must follow. */
  readonly revised = new Signal<void>();
  /** The picture of this name has been chosen in the form. */
  readonly pictureChosen = new Signal<string>();
  /** The cursor has moved to this place in the script. */
  readonly cursor = new Signal<number>();
  /** Asks the editor to select this range and scroll to it. */
  readonly reveal = new Signal<Range>();
  /** Play has reached this state and this rule. */
  readonly playing = new Signal<{ state: string | null; rule: Range | null }>();

  /** The timer of the check that is due, or 0. */
  private checkTimer = 0;

  constructor(readonly engine: Engine) {
    super("game");
    this.changed.on(() => (this.findings = null));
    this.proved.on((findings) => (this.findings = findings));
  }

  get game(): Draft {
    return this.draft;
  }

  /** Whether the checker has found a mistake. The proof's are in `findings`. */
  get hasErrors(): boolean {
    return this.checked.errors.length > 0 || this.checked.problems.some((problem) => problem.isError);
  }

  /** Opens a new game, or the stored draft that is identical to it. The game that was open stays stored. */
  async create(name: string, source: string, files: Files = new Map()): Promise<void> {
    const candidates = drafts.all().filter((draft) => draft.name === name && draft.source === source);
    for (const game of candidates) {
      if (areSameFiles(await drafts.filesOf(game), files)) return this.open(game);
    }
    await this.start(drafts.newDraft(name, source), files);
  }

  /** Shows a game that is not stored until it is changed. */
  preview(name: string, source: string): void {
    this.showUnstored(drafts.newDraft(name, source));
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

  /** Changes the script and the files together, for the form. Changes to one `subject` can join in one step. */
  revise(source: string, files: Files, { subject, what }: Change): void {
    const hasOtherFiles = !areSameFiles(files, this.files);
    if (source === this.game.source && !hasOtherFiles) return;
    void this.apply({ source }, hasOtherFiles ? files : this.files, { subject, what });
    this.revised.emit();
    if (hasOtherFiles) this.useFiles();
    else this.checkSoon();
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
  setFile(givenName: string, bytes?: Bytes): Promise<void> {
    const name = givenName.toLowerCase();
    let what = `removing ${name}`;
    if (bytes) what = this.files.has(name) ? `a change to ${isTask(name) ? "the task" : name}` : `adding ${name}`;
    return this.changeFiles(what, new Map([[name, bytes]]));
  }

  /** Adds, replaces and removes files in one step. `what` names the step, as in "adding dog.png". */
  async changeFiles(what: string, changes: FileChanges): Promise<void> {
    const files = withChanges(this.files, changes);
    const written = this.apply({}, files, { subject: "files", what, panel: this.panel });
    this.useFiles();
    await written;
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

  protected override announceOpening(): void {
    super.announceOpening();
    this.useFiles();
  }

  protected override restore({ work, files }: Snapshot, occasion?: string): void {
    const { game: before, files: filesBefore } = this;
    // Setting a bookmark is no step, so the bookmarks stay unless the script changes under them.
    const { bookmarks } = work.source === before.source ? before : work;
    super.restore({ work: { ...work, bookmarks }, files }, occasion);
    if (files !== filesBefore) this.useFiles();
    else if (work.source !== before.source) this.checkSoon();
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

export function withChanges(before: Files, changes: FileChanges): Files {
  const files = new Map(before);
  for (const [name, bytes] of changes) {
    // A file is stored under the identity of its bytes, so two names must not share them.
    if (bytes) files.set(name, bytes.slice());
    else files.delete(name);
  }
  return files;
}

function areSameFiles(one: Files, other: Files): boolean {
  const equal = (a: Bytes, b?: Bytes): boolean =>
    a === b || (a.length === b?.length && a.every((byte, at) => byte === b[at]));
  return one.size === other.size && [...one].every(([name, bytes]) => equal(bytes, other.get(name)));
}
