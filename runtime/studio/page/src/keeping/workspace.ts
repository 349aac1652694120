/** The game or the visit that is open in this tab. Each change to it is stored, and can be undone. */

import * as drafts from "../drafts";
import type { Draft, Kind, Work } from "../drafts";
import type { Files } from "../engine";
import { type Direction, History, type Snapshot, type Step } from "../history";
import { Signal } from "../signal";
import { Keeper, type Keeping } from "./keeper";

/** Typing keeps a version this often, in milliseconds. Every other step keeps one of its own. */
const VERSION_EVERY_MS = 60_000;

/** A draft that this tab has opened. */
type Opened = { keeper: Keeper; history: History };

/** What a change is. Changes to the same `subject` can join in one step of Undo. */
export type Change = Omit<Step, "snapshot"> & { subject: string; isTyping?: boolean };

export class Workspace {
  /** Another draft has taken this one's place. */
  readonly opened = new Signal<void>();
  /** Undo, Redo or an earlier version has changed the draft, so each panel must show its part of it again. */
  readonly restored = new Signal<void>();
  /** The therapist has done something that Undo can take back. */
  readonly recorded = new Signal<void>();
  /** The draft has been written, or the browser has refused it. */
  readonly stored = new Signal<Keeping>();
  /** Another tab has changed or deleted this draft, and this tab has kept its own. */
  readonly clashed = new Signal<"changed" | "deleted">();

  protected current = this.track(drafts.newDraft("", ""), new Map(), false);
  /** The drafts that were open before, and that have steps to undo or could not be stored. */
  private readonly left = new Set<Opened>();

  constructor(readonly kind: Kind) {
    const knownIds = new Set(drafts.inList(kind).map(({ id }) => id));
    drafts.watch(kind, (draft) => {
      const isNewCopy = !knownIds.has(draft.id) && draft.copyOf === drafts.familyOf(this.draft);
      knownIds.add(draft.id);
      if (draft.id === this.draft.id) void this.answerOtherTab();
      else if (isNewCopy) this.clashed.emit("changed");
    });
    addEventListener("beforeunload", (event) => {
      const isAtRisk = ({ keeper }: Opened): boolean =>
        keeper.keeping === "writing" || (keeper.isEdited && keeper.keeping !== "kept");
      if ([this.current, ...this.left].some(isAtRisk)) event.preventDefault();
    });
  }

  get draft(): Draft {
    return this.current.keeper.draft;
  }

  get files(): Files {
    return this.current.keeper.files;
  }

  get history(): History {
    return this.current.history;
  }

  /** The drafts that the browser has refused to store, as this tab has them. */
  get unstored(): Draft[] {
    return this.refusedKeepers().map((keeper) => keeper.draft);
  }

  async open(draft: Draft): Promise<void> {
    const known = [this.current, ...this.left].find(({ keeper }) => keeper.draft.revision === draft.revision);
    this.show(known ?? this.track(draft, await drafts.filesOf(draft), true));
    this.current.keeper.holdItsPlace();
    if (this.draft.id !== draft.id) this.clashed.emit("changed");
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
    this.restore({ work: drafts.workOf(version), files }, `Before ${what}`);
    this.recorded.emit();
  }

  keepVersion(occasion: string): void {
    this.current.keeper.keepVersion(occasion);
  }

  /** Tries again to store what the browser has refused. */
  async storeAgain(): Promise<void> {
    await Promise.all(this.refusedKeepers().map((keeper) => keeper.store()));
  }

  /** Opens a draft that is not stored yet, and stores it. */
  protected async start(draft: Draft, files: Files): Promise<void> {
    this.show(this.track(draft, files, false));
    await this.current.keeper.store();
  }

  /** Leaves nothing open. */
  protected close(): void {
    this.showUnstored(drafts.newDraft("", ""));
  }

  protected showUnstored(draft: Draft): void {
    this.show(this.track(draft, new Map(), false));
  }

  protected apply(work: Partial<Work>, files: Files, { subject, what, panel, isTyping }: Change): Promise<void> {
    const { keeper, history } = this.current;
    const { id } = this.draft;
    const isNewStep = history.record(subject, { what, panel, snapshot: this.snapshot() });
    const isVersionDue = isTyping ? Date.now() - keeper.versionKeptAt >= VERSION_EVERY_MS : isNewStep;
    const written = keeper.change(work, files, isVersionDue ? `Before ${what}` : undefined);
    if (this.draft.id !== id) this.clashed.emit("changed");
    drafts.setCurrent(this.kind, this.draft, true);
    this.recorded.emit();
    return written;
  }

  protected restore({ work, files }: Snapshot, occasion?: string): void {
    const name = this.isNameOfTwin(work.name) ? this.draft.name : work.name;
    void this.current.keeper.change({ ...work, name }, files, occasion);
    this.restored.emit();
  }

  /** Whether a second tab has split this draft, and the other part has this name. */
  private isNameOfTwin(name: string): boolean {
    const family = drafts.familyOf(this.draft);
    const isTwin = (other: Draft): boolean => other.id !== this.draft.id && drafts.familyOf(other) === family;
    return drafts.all(this.kind).some((other) => isTwin(other) && other.name === name);
  }

  private show(opened: Opened): void {
    const { keeper } = this.current;
    if (keeper.isEdited || keeper.keeping !== "kept") this.left.add(this.current);
    this.left.delete(opened);
    this.current = opened;
    drafts.setCurrent(this.kind, this.draft, true);
    this.announceOpening();
    this.stored.emit(drafts.isBlocked() ? "blocked" : opened.keeper.keeping);
  }

  protected announceOpening(): void {
    this.opened.emit();
  }

  /** A tab that has not changed the draft shows the other tab's work. One that has keeps its own, as a copy. */
  protected async answerOtherTab(): Promise<void> {
    const { keeper } = this.current;
    const rival = keeper.rival();
    if (rival && !keeper.isEdited) {
      const files = await drafts.filesOf(rival);
      const isStillWanted = keeper === this.current.keeper && !keeper.isEdited && drafts.has(this.kind, rival);
      if (isStillWanted && keeper.isDisplaced) this.show(this.track(rival, files, true));
    } else if (rival || keeper.isDisplaced) {
      keeper.holdItsPlace();
      this.clashed.emit(rival ? "changed" : "deleted");
    }
  }

  private track(draft: Draft, files: Files, isStored: boolean): Opened {
    const keeper: Keeper = new Keeper(draft, files, isStored, () => {
      if (keeper !== this.current.keeper) return;
      drafts.setCurrent(this.kind, keeper.draft, false);
      this.stored.emit(keeper.keeping);
    });
    return { keeper, history: new History() };
  }

  private refusedKeepers(): Keeper[] {
    const keepers = [this.current, ...this.left].map(({ keeper }) => keeper);
    return keepers.filter(({ keeping }) => keeping === "full" || keeping === "blocked");
  }

  private snapshot(): Snapshot {
    return { work: drafts.workOf(this.draft), files: this.files };
  }
}
