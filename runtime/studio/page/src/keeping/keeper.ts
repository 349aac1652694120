/** Keeps one open game or visit stored, whatever other tabs do to it. */

import * as drafts from "../drafts";
import type { Draft, Kind, Work } from "../drafts";
import type { Bytes, Files } from "../engine";
import * as media from "./media";
import * as versions from "./versions";

/** Whether the browser has all of a draft, is still writing its files, or has refused. */
export type Keeping = "kept" | "writing" | "full" | "blocked";

export class Keeper {
  /** Whether this tab has changed the draft. */
  isEdited = false;
  /** When the last version was kept, in milliseconds since 1970. */
  versionKeptAt = 0;

  /** The draft as it was last stored. */
  private stored: Draft | undefined;
  /** The files that IndexedDB has. A draft lists no others, so it never lists a file that is missing. */
  private storedFiles = new Set<Bytes>();
  private readonly writes = new Map<Bytes, Promise<void>>();
  /** A version that the browser has not taken yet. */
  private dueVersion: { draft: Draft; occasion: string } | undefined;
  /** Files that no stored draft lists may be swept away, so they are written again once one does. */
  private mayHaveLostFiles = false;
  private draftRefusal: Keeping | undefined;
  private fileRefusal: Keeping | undefined;

  /** `onWritten` is called after each write, whether or not the browser took it. */
  constructor(
    public draft: Draft,
    public files: Files,
    isStored: boolean,
    private readonly onWritten: () => void,
  ) {
    if (!isStored) return;
    this.stored = draft;
    this.storedFiles = new Set(files.values());
  }

  get keeping(): Keeping {
    return this.draftRefusal ?? this.fileRefusal ?? (this.writes.size > 0 ? "writing" : "kept");
  }

  /** With an `occasion`, the draft as it was until now is kept as a version. */
  change(work: Partial<Work>, files: Files, occasion?: string): Promise<void> {
    if (occasion && this.stored) this.dueVersion ??= { draft: this.stored, occasion };
    // Versions are put in order by this time, so it must grow even if the clock does not.
    this.draft = { ...this.draft, ...work, changed: Math.max(Date.now(), this.draft.changed + 1) };
    this.files = files;
    this.isEdited = true;
    return this.store();
  }

  /** Keeps the draft as it is now as a version. */
  keepVersion(occasion: string): void {
    if (this.stored) this.dueVersion ??= { draft: this.stored, occasion };
    this.writeDueVersion();
  }

  /** Stores the draft at once. The promise is settled when its files have been written too. */
  async store(): Promise<void> {
    this.fileRefusal = undefined;
    this.storedFiles = new Set([...this.files.values()].filter((bytes) => this.storedFiles.has(bytes)));
    this.writeFiles([...this.files].filter(([name, bytes]) => !this.canList(name, bytes)));
    this.writeDraft();
    await Promise.all(this.writes.values());
  }

  /** Another tab's revision of this draft, if there is one. */
  rival(): Draft | undefined {
    const { id, revision } = this.draft;
    return drafts.inList(this.kind).find((other) => other.id === id && other.revision !== revision);
  }

  /** Whether another tab has replaced or deleted the revision that this one stored. */
  get isDisplaced(): boolean {
    return this.stored !== undefined && !drafts.has(this.kind, this.stored);
  }

  /** Stores the draft again if another tab has displaced it, or has stored a later revision beside it. */
  holdItsPlace(): void {
    const rival = this.rival();
    if (rival && (this.isDisplaced || rival.changed >= this.draft.changed)) this.becomeCopy();
    else if (!this.isDisplaced) return;
    if (!rival) drafts.remove("deleted", this.draft);
    this.writeDraft();
  }

  private get kind(): Kind {
    return drafts.kindOf(this.draft);
  }

  private becomeCopy(): void {
    const isNameTaken = this.rival()?.name === this.draft.name;
    const name = isNameTaken ? drafts.unusedName(this.draft.name, this.kind) : this.draft.name;
    this.draft = { ...this.draft, name, id: drafts.randomId(), copyOf: drafts.familyOf(this.draft) };
  }

  private canList(name: string, bytes: Bytes): boolean {
    return media.isShortText(name, bytes) || this.storedFiles.has(bytes);
  }

  private writeFiles(files: [string, Bytes][]): void {
    for (const [name, bytes] of files) {
      if (!this.writes.has(bytes)) this.writes.set(bytes, this.writeFile(name, bytes));
    }
  }

  private async writeFile(name: string, bytes: Bytes): Promise<void> {
    try {
      await media.store(name, bytes);
      this.storedFiles.add(bytes);
    } catch (error) {
      this.fileRefusal = refusalOf(error);
    }
    this.writes.delete(bytes);
    this.writeDraft();
  }

  private writeDraft(): void {
    const versionRefusal = this.writeDueVersion();
    try {
      if (this.isDisplaced && this.rival()) this.becomeCopy();
      this.mayHaveLostFiles ||= this.isDisplaced;
      const files = [...this.files].flatMap(([name, bytes]) => this.entryOf(name, bytes) ?? []);
      const draft: Draft = { ...this.draft, format: 2, revision: drafts.randomId(), files, filesChanged: undefined };
      drafts.add(this.kind, draft);
      if (this.stored) drafts.remove(this.kind, this.stored);
      this.stored = draft;
      this.draft = draft;
      this.draftRefusal = versionRefusal;
      if (this.mayHaveLostFiles) this.writeFiles([...this.files].filter((file) => !media.isShortText(...file)));
      this.mayHaveLostFiles = false;
    } catch (error) {
      this.mayHaveLostFiles = true;
      this.draftRefusal = refusalOf(error);
    }
    this.onWritten();
  }

  /** Until a file has been written, the draft goes on listing the one that it replaces. */
  private entryOf(name: string, bytes: Bytes): media.StoredFile | undefined {
    if (this.canList(name, bytes)) return media.entryOf(name, bytes);
    return this.stored?.files?.find((file) => file.name === name);
  }

  private writeDueVersion(): Keeping | undefined {
    if (!this.dueVersion) return undefined;
    try {
      versions.keep(this.dueVersion.draft, this.dueVersion.occasion);
    } catch (error) {
      return refusalOf(error);
    }
    this.dueVersion = undefined;
    this.versionKeptAt = Date.now();
    return undefined;
  }
}

function refusalOf(error: unknown): Keeping {
  return drafts.meansFull(error) ? "full" : "blocked";
}
