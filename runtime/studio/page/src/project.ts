/** The game that is being written, and the news that the page's parts give one another about it. */

import type { Bytes, Engine, Files } from "./engine";
import type { Checked, Finding, Range, Sketch } from "./protocol";
import * as drafts from "./drafts";

export class Signal<T> {
  private readonly listeners: ((value: T) => unknown)[] = [];

  on(listener: (value: T) => unknown): void {
    this.listeners.push(listener);
  }

  emit(value: T): void {
    this.listeners.forEach((listener) => listener(value));
  }
}

/** Typing must rest this long before the script is checked, in milliseconds. */
const REST_MS = 120;

export class Project {
  game = fresh("", "");
  files: Files = new Map();
  checked: Checked = { problems: [], errors: [], warnings: [] };
  /** Another game has taken this one's place. */
  readonly opened = new Signal<void>();
  /** Its script or files have changed, and then have been checked. */
  readonly changed = new Signal<void>();
  readonly wasChecked = new Signal<Checked>();
  readonly proved = new Signal<Finding[]>();
  readonly filesChanged = new Signal<void>();
  /** Whether the browser has all of it. */
  readonly stored = new Signal<boolean>();
  /** Where the cursor is; a place to show in the script; the state and the rule that play is at. */
  readonly cursor = new Signal<number>();
  readonly reveal = new Signal<Range>();
  /** A script to put in place of this one, as an edit that can be undone. */
  readonly replaceScript = new Signal<string>();
  readonly playing = new Signal<{ state: string | null; rule: Range | null }>();

  private timer = 0;
  private writes = 0;
  private lost = { script: false, files: false };

  constructor(readonly engine: Engine) {
    drafts.watch((game) => game.id === this.game.id && this.follow(game));
    addEventListener("beforeunload", (event) => {
      if (this.writes > 0 || this.lost.script || this.lost.files) event.preventDefault();
    });
  }

  get hasErrors(): boolean {
    return this.checked.errors.length > 0 || this.checked.problems.some((problem) => problem.isError);
  }

  /** The game that was open stays on the shelf. One that is there already, just as it is, is not added again. */
  async create(name: string, source: string, files: Files = new Map()): Promise<void> {
    const kept = drafts.all();
    for (const game of kept.filter((it) => it.name === name && it.source === source)) {
      if (areSame(await drafts.filesOf(game), files)) return this.open(game);
    }
    this.show(fresh(name, source), files);
    if (files.size > 0) await this.storeFiles();
  }

  async open(game: drafts.Draft): Promise<void> {
    this.show(game, await drafts.filesOf(game));
  }

  /** The editor has told the engine already. */
  edit(source: string, bookmarks: number[]): void {
    const isNew = source !== this.game.source;
    this.store({ source, bookmarks });
    if (!isNew) return;
    this.changed.emit();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.check(), REST_MS);
  }

  rename(name: string): void {
    this.store({ name });
  }

  storeSketch(sketch: Sketch): void {
    this.store({ sketch });
  }

  /** Without `bytes`, the file is taken away. */
  async setFile(name: string, bytes?: Bytes): Promise<void> {
    if (bytes) this.files.set(name.toLowerCase(), bytes);
    else this.files.delete(name);
    this.useFiles();
    await this.storeFiles();
  }

  check(checked = this.engine.text("check", {})): void {
    clearTimeout(this.timer);
    this.checked = checked;
    this.wasChecked.emit(checked);
  }

  private show(game: drafts.Draft, files: Files, shouldStore = true): void {
    [this.game, this.files, this.lost] = [game, files, { script: false, files: false }];
    this.opened.emit();
    this.useFiles();
    if (shouldStore) this.store({});
  }

  /** Takes up what another tab has done, so that neither overwrites the other. */
  private async follow(game: drafts.Draft): Promise<void> {
    const files = game.filesChanged === this.game.filesChanged ? this.files : await drafts.filesOf(game);
    if (files !== this.files || game.source !== this.game.source || game.name !== this.game.name)
      this.show(game, files, false);
  }

  private useFiles(): void {
    this.changed.emit();
    this.check(this.engine.useFiles(this.files));
    this.filesChanged.emit();
  }

  private store(change: Partial<drafts.Draft>): void {
    this.game = { ...this.game, ...change, changed: Date.now() };
    this.lost.script = !drafts.store(this.game);
    this.stored.emit(!this.lost.script && !this.lost.files);
  }

  private async storeFiles(): Promise<void> {
    const game = this.game;
    this.writes += 1;
    this.lost.files = await drafts.storeFiles(game.id, this.files).then(
      () => false,
      () => true,
    );
    this.writes -= 1;
    if (this.game.id === game.id) this.store({ filesChanged: Date.now() });
    else drafts.store({ ...game, filesChanged: Date.now() });
  }
}

function fresh(name: string, source: string): drafts.Draft {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { format: 1, id, name, source, bookmarks: [], changed: 0, filesChanged: 0 };
}

function areSame(one: Files, other: Files): boolean {
  const equal = (a: Bytes, b?: Bytes): boolean => a.length === b?.length && a.every((byte, at) => byte === b[at]);
  return one.size === other.size && [...one].every(([name, bytes]) => equal(bytes, other.get(name)));
}
