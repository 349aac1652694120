/** The panel for putting a visit together, and saving it for the wall. */

import { confirm, pick } from "./dialogs";
import { button, count, fill, h, labelled, options, sentence } from "./dom";
import * as drafts from "./drafts";
import { Refusal } from "./engine";
import { discard, showVersions, showVisits } from "./keeping/lists";
import { download, forEngine, makeFile } from "./programmes";
import type { Project } from "./project";
import type { Activity, VisitList } from "./protocol";
import type { Panel } from "./tabs";
import { draftOf, gamesOf, isOwn } from "./visit/activities";
import { Catalogue } from "./visit/games";
import { activityRow, type Edit } from "./visit/rows";
import type { Visits } from "./visit/workspace";

const ABOUT = "A visit is a child's whole time at the wall: games, choices, breaks and rewards, one after another.";
const PURPOSES: Record<string, string> = {
  "first-steps": "For a child who does not imitate yet.",
  imitation: "For a child who is learning to copy.",
  movement: "For reach, balance and stamina.",
};

export class VisitPanel implements Panel {
  readonly label = "Visit";
  readonly dom = h("div", { class: "visit" });
  private readonly status = h("span", { id: "visit-status", role: "status" });
  private readonly visits: Visits;
  private knownCatalogue: Catalogue | undefined;

  constructor(private readonly project: Project) {
    this.visits = project.visits;
    this.visits.opened.on(() => this.show());
    this.visits.restored.on(() => this.show());
    this.visits.clashed.on(() => this.show());
    // The rows show the names and covers of games, which another tab or Undo may change.
    drafts.watch("game", () => this.show());
    project.restored.on(() => this.show());
  }

  shown(isShown: boolean): void {
    if (!isShown) return;
    this.show();
    if (!this.visits.list) void this.visits.openLatest();
  }

  private get catalogue(): Catalogue {
    this.knownCatalogue ??= new Catalogue(this.project);
    return this.knownCatalogue;
  }

  private get list(): VisitList {
    if (!this.visits.list) throw new Refusal("this visit has been deleted in another tab; look under My visits");
    return this.visits.list;
  }

  /** Draws the panel anew. If the focus was in it, the control with the id `focus` then has it. */
  private show(focus = document.activeElement?.id ?? ""): void {
    if (this.dom.hidden) return;
    const hadFocus = this.dom.contains(document.activeElement);
    const { list } = this.visits;
    const ways = [
      button("New visit", () => this.startNew(), { id: "visit-new", class: list ? "" : "main" }),
      button("My visits", () => showVisits(this.project), { id: "visit-browse" }),
    ];
    if (list) fill(this.dom, ...this.editor(list, ways));
    else fill(this.dom, h("p", {}, ABOUT), h("p", { class: "row" }, ...ways));
    if (!hadFocus) return;
    const control = document.getElementById(focus);
    (control && !control.matches(":disabled") ? control : this.dom).focus();
  }

  /** `ways` are the buttons that lead to other visits. */
  private editor({ activities, tokens }: VisitList, ways: Node[]): Node[] {
    const edit: Edit = (change, focus) => this.changeActivities(change, focus);
    const rows = activities.map((_, at) => activityRow(activities, at, this.catalogue, edit));
    this.showStatus();
    return [
      h(
        "div",
        { class: "row" },
        labelled("Visit", this.nameField(this.visits.draft.name)),
        ...ways,
        button("Versions", () => showVersions(this.visits, this.project.engine), {
          id: "visit-versions",
          title: "Its earlier versions",
        }),
        button("Delete", () => this.discard(), { "aria-label": "Delete this visit", id: "visit-delete" }),
      ),
      h("ol", { "aria-label": "Activities" }, ...rows),
      this.addButtons(activities.length >= this.catalogue.parts.mostActivities),
      h(
        "div",
        { class: "row" },
        labelled("Token board", this.tokensField(tokens)),
        button("Save this visit", () => this.save(), { class: "main", id: "visit-save" }),
        this.status,
      ),
    ];
  }

  private nameField(value: string): HTMLInputElement {
    const field = h("input", { value, maxlength: 60, id: "visit-name" });
    field.addEventListener("input", () => this.visits.change({ name: field.value }, "name"));
    return field;
  }

  private tokensField(tokens: number): HTMLSelectElement {
    const sizes = Array.from({ length: this.catalogue.parts.mostTokens + 1 }, (_, size) => size);
    const choices = options(sizes.map((size) => [`${size}`, size > 0 ? count(size, "token") : "no board"]));
    const field = h("select", { id: "visit-tokens" }, ...choices);
    field.value = `${tokens}`;
    field.addEventListener("change", () => this.changeList({ ...this.list, tokens: Number(field.value) }));
    return field;
  }

  private addButtons(isFull: boolean): Node {
    const kinds: Activity["kind"][] = ["game", "choice", "break", "reward"];
    const add = async (kind: Activity["kind"]): Promise<void> => {
      const activity = await this.askForActivity(kind);
      if (!activity) return;
      this.changeActivities((list) => list.push(activity));
      this.dom.querySelector("li:last-child")?.scrollIntoView({ block: "nearest" });
    };
    const buttons = kinds.map((kind) =>
      button(`Add a ${kind}`, () => add(kind), { id: `visit-add-${kind}`, disabled: isFull }),
    );
    return h("div", { class: "row" }, ...buttons, isFull && "The list is full.");
  }

  private async askForActivity(kind: Activity["kind"]): Promise<Activity | undefined> {
    const { catalogue } = this;
    if (kind === "reward") return { kind };
    if (kind === "break") return { kind, minutes: catalogue.parts.usualBreakMinutes };
    const minutes = catalogue.parts.usualGameMinutes;
    const game = await catalogue.pick(kind === "game" ? "Which game?" : "The first game");
    if (!game) return undefined;
    if (kind === "game") return { kind, game, minutes };
    const second = await catalogue.pick("The second game", [game]);
    return second ? { kind, games: [game, second], minutes } : undefined;
  }

  private changeActivities(change: (activities: Activity[]) => void, focus?: string): void {
    // The steps of Undo share the list, so it is never changed in place.
    const list = structuredClone(this.list);
    change(list.activities);
    this.changeList(list, focus);
  }

  /** A field that is being typed in is left as it is, so that its cursor stays. */
  private changeList(list: VisitList, focus?: string): void {
    const field = document.activeElement;
    const isTyping = field instanceof HTMLInputElement && this.dom.contains(field);
    this.visits.change({ list }, "list");
    if (isTyping) this.showStatus();
    else this.show(focus);
  }

  private showStatus(): void {
    try {
      const minutes = this.checkedMinutes(this.list);
      this.status.className = "";
      this.status.textContent = `${count(Math.round(minutes * 10) / 10, "minute")} in all.`;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.status.className = "error";
      this.status.textContent = sentence(error.message);
    }
  }

  /** How long `list` takes. It refuses a list that the wall would not take. */
  private checkedMinutes(list: VisitList): number {
    if (!ownGamesOf(list).every(draftOf)) {
      throw new Refusal("one of its games has been deleted from My games; choose another in its place");
    }
    return this.project.engine.ask("check-visit", { list }).minutes;
  }

  private async startNew(): Promise<void> {
    const { readyMade, usualTokens } = this.catalogue.parts;
    const activities = await pick<Activity[]>("Start from", [
      ["an empty list", "You add each activity.", []],
      ...readyMade.map(([name, list]): [string, string, Activity[]] => [name, PURPOSES[name] ?? "", list]),
    ]);
    if (!activities) return;
    await this.visits.create(drafts.unusedName("my-visit", "visit"), { activities, tokens: usualTokens });
  }

  private async discard(): Promise<void> {
    const line = "You can bring it back under My visits. Its games stay, and so do any files that you have saved.";
    if (!(await confirm(`Delete ${this.visits.draft.name}?`, line, "Delete it"))) return;
    await discard(this.visits.draft);
    await this.visits.openLatest();
  }

  private async save(): Promise<void> {
    const { list } = this;
    const { name } = this.visits.draft;
    this.checkedMinutes(list);
    const ownDrafts = ownGamesOf(list).flatMap((key) => draftOf(key) ?? []);
    const own = await Promise.all(ownDrafts.map(async (draft) => forEngine(draft, await drafts.filesOf(draft))));
    const games = own.map(({ game }) => game);
    const bytes = own.flatMap((it) => it.bytes);
    const file = await makeFile({ ask: "save-visit", name, list, games }, bytes, this.project.engine);
    if (!file) return;
    this.visits.keepVersion("Saved for the wall");
    await download(file, "Copy it to a stick, plug that into the wall, and choose Give a child the visit.");
  }
}

function ownGamesOf(list: VisitList): string[] {
  return [...new Set(list.activities.flatMap(gamesOf))].filter(isOwn);
}
