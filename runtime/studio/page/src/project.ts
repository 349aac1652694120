/** The game that is being written, and the signals by which the page's parts tell one another about it. */

import * as drafts from "./drafts";
import type { Bytes, Engine, Files } from "./engine";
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

export class Project {
  game = newDraft("", "");
  files: Files = new Map();
  checked: Checked = { problems: [], errors: [], warnings: [] };
  /** Another game has taken this one's place. */
  readonly opened = new Signal<void>();
  /** Undo, Redo or an earlier version has changed `game`, so each panel must show its part of it again. */
  readonly restored = new Signal<void>();
  /** The script or the files have changed. */
  readonly changed = new Signal<void>();
  /** The game has been checked since it last changed. */
  readonly wasChecked = new Signal<Checked>();
  /** Simulated children have finished playing the game. */
  readonly proved = new Signal<Finding[]>();
  readonly filesChanged = new Signal<void>();
  /** The draft has been written. The value says whether the browser stored all of it. */
  readonly stored = new Signal<boolean>();
  /** The cursor has moved to this place in the script. */
  readonly cursor = new Signal<number>();
  /** Asks the editor to select this range and scroll to it. */
  readonly reveal = new Signal<Range>();
  /** Asks the editor to replace the whole script, as an edit that can be undone. */
  readonly replaceScript = new Signal<string>();
  /** Play has reached this state and this rule. */
  readonly playing = new Signal<{ state: string | null; rule: Range | null }>();

  private checkTimer = 0;
  private pendingWrites = 0;
  /** Each part is true if the browser refused its latest write. */
  private unsaved = { script: false, files: false };

  constructor(readonly engine: Engine) {
    drafts.watch((game) => {
      if (game.id === this.game.id) void this.followOtherTab(game);
    });
    addEventListener("beforeunload", (event) => {
      if (this.pendingWrites > 0 || this.unsaved.script || this.unsaved.files) event.preventDefault();
    });
  }

  get hasErrors(): boolean {
    return this.checked.errors.length > 0 || this.checked.problems.some((problem) => problem.isError);
  }

  /** Opens a new game, or the stored draft that is identical to it. The game that was open stays stored. */
  async create(name: string, source: string, files: Files = new Map()): Promise<void> {
    const candidates = drafts.all().filter((draft) => draft.name === name && draft.source === source);
    for (const game of candidates) {
      if (areSameFiles(await drafts.filesOf(game), files)) return this.open(game);
    }
    this.show(newDraft(name, source), files);
    if (files.size > 0) await this.storeFiles();
  }

  async open(game: drafts.Draft): Promise<void> {
    this.show(game, await drafts.filesOf(game));
  }

  /** Records an edit. The editor has already given the new text to the engine. */
  edit(source: string, bookmarks: number[]): void {
    const hasChanged = source !== this.game.source;
    this.store({ source, bookmarks });
    if (!hasChanged) return;
    this.changed.emit();
    clearTimeout(this.checkTimer);
    this.checkTimer = window.setTimeout(() => this.check(), CHECK_DELAY_MS);
  }

  rename(name: string): void {
    this.store({ name });
  }

  storeSketch(sketch: Sketch): void {
    this.store({ sketch });
  }

  storePlanning(planning: drafts.Planning): void {
    this.store({ planning });
  }

  /** Adds or replaces a file. Without `bytes`, it removes the file. */
  async setFile(name: string, bytes?: Bytes): Promise<void> {
    if (bytes) this.files.set(name.toLowerCase(), bytes);
    else this.files.delete(name);
    this.useFiles();
    await this.storeFiles();
  }

  check(checked = this.engine.text("check", {})): void {
    clearTimeout(this.checkTimer);
    this.checked = checked;
    this.wasChecked.emit(checked);
  }

  private show(game: drafts.Draft, files: Files, shouldStore = true): void {
    this.game = game;
    this.files = files;
    this.unsaved = { script: false, files: false };
    this.opened.emit();
    this.useFiles();
    if (shouldStore) this.store({});
  }

  /** Loads what another tab has stored, so that neither overwrites the other. */
  private async followOtherTab(game: drafts.Draft): Promise<void> {
    const files = game.filesChanged === this.game.filesChanged ? this.files : await drafts.filesOf(game);
    const differs = files !== this.files || game.source !== this.game.source || game.name !== this.game.name;
    if (differs) this.show(game, files, false);
  }

  private useFiles(): void {
    this.changed.emit();
    this.check(this.engine.useFiles(this.files));
    this.filesChanged.emit();
  }

  private store(change: Partial<drafts.Draft>): void {
    this.game = { ...this.game, ...change, changed: Date.now() };
    this.unsaved.script = !drafts.store(this.game);
    this.stored.emit(!this.unsaved.script && !this.unsaved.files);
  }

  private async storeFiles(): Promise<void> {
    // Another game may be opened during the write, so these are read before it.
    const { game, unsaved } = this;
    this.pendingWrites += 1;
    try {
      await drafts.storeFiles(game.id, this.files);
      unsaved.files = false;
    } catch {
      unsaved.files = true;
    }
    this.pendingWrites -= 1;
    if (this.game.id === game.id) this.store({ filesChanged: Date.now() });
    else drafts.store({ ...game, filesChanged: Date.now() });
  }
}

function newDraft(name: string, source: string): drafts.Draft {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { format: 1, id, name, source, bookmarks: [], changed: 0, filesChanged: 0 };
}

function areSameFiles(one: Files, other: Files): boolean {
  const equal = (a: Bytes, b?: Bytes): boolean => a.length === b?.length && a.every((byte, at) => byte === b[at]);
  return one.size === other.size && [...one].every(([name, bytes]) => equal(bytes, other.get(name)));
}
