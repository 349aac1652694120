/** The visit that is open. A visit is kept as a game is, but belongs to no one game. */

import * as drafts from "../drafts";
import type { Draft, Work } from "../drafts";
import * as versions from "../keeping/versions";
import { Workspace } from "../keeping/workspace";
import type { VisitList } from "../protocol";

export class Visits extends Workspace {
  constructor() {
    super("visit");
  }

  /** The open visit's list. It is undefined while none is open. */
  get list(): VisitList | undefined {
    return this.draft.list;
  }

  /** Opens a new visit, or the stored one that is just the same. */
  async create(name: string, list: VisitList): Promise<void> {
    const isTheSame = (visit: Draft): boolean =>
      visit.name === name && JSON.stringify(visit.list) === JSON.stringify(list);
    const same = drafts.all("visit").find(isTheSame);
    if (same) await this.open(same);
    else await this.start({ ...drafts.newDraft(name, ""), list }, new Map());
  }

  override async open(visit: Draft): Promise<void> {
    await super.open(visit);
    await this.keepStepsOfFormatOne();
  }

  /** Opens the visit that was used last, if there is one. */
  async openLatest(): Promise<void> {
    const [latest] = drafts.all("visit");
    if (latest) await this.open(latest);
    else if (this.list) this.close();
  }

  /** Changes to the same `subject` can join in one step of Undo. */
  change(work: Pick<Partial<Work>, "name" | "list">, subject: string): void {
    void this.apply(work, this.files, { subject, what: "a change to the visit" });
  }

  /** Every tab opens a visit by itself, so merely having one open does not keep it from being deleted. */
  protected override answerOtherTab(): Promise<void> {
    const { keeper } = this.current;
    const isDeleted = keeper.isDisplaced && !keeper.rival();
    return isDeleted && !keeper.isEdited ? this.openLatest() : super.answerOtherTab();
  }

  /** A visit of format 1 has its steps of Undo and Redo inside it. They become its earlier versions. */
  private async keepStepsOfFormatOne(): Promise<void> {
    const { keeper } = this.current;
    const { earlier = [], later = [], ...visit } = keeper.draft;
    const steps = [...earlier, ...later];
    if (steps.length === 0) return;
    try {
      for (const [at, step] of steps.entries()) {
        const changed = visit.changed - steps.length + at;
        const occasion = at < earlier.length ? "Before a change to the visit" : "Before Undo";
        versions.keep({ ...visit, ...step, changed, revision: `${visit.id}-${at}` }, occasion);
      }
    } catch {
      // The browser has no room for them, so they stay inside the visit.
      return;
    }
    keeper.draft = visit;
    await keeper.store();
  }
}
