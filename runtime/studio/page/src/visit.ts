/** The panel for putting a visit together, and saving it for the wall. */

import { confirm, pick } from "./dialogs";
import { button, count, fill, h, labelled, options, sentence } from "./dom";
import * as drafts from "./drafts";
import { type Engine, Refusal } from "./engine";
import type { Direction } from "./history";
import { download, forEngine } from "./programmes";
import { Signal } from "./project";
import type { Activity, VisitList } from "./protocol";
import type { Panel, Steps } from "./tabs";
import { Catalogue, draftOf } from "./visit/games";
import { activityRow, type Edit } from "./visit/rows";
import * as visits from "./visit/store";

const ABOUT = "A visit is a child's whole time at the wall: games, choices, breaks and rewards, one after another.";
const PURPOSES: Record<string, string> = {
  "first-steps": "For a child who does not imitate yet.",
  imitation: "For a child who is learning to copy.",
  movement: "For reach, balance and stamina.",
};

export class VisitPanel implements Panel {
  readonly label = "Visit";
  readonly dom = h("div", { class: "visit" });
  readonly steps: Steps = {
    next: (direction) => this.nextStep(direction),
    take: (direction) => this.takeStep(direction),
    changed: new Signal<void>(),
  };
  private readonly status = h("span", { id: "visit-status", role: "status" });
  private knownCatalogue: Catalogue | undefined;
  private id = "";
  /** The field that made the last change. More typing in it belongs to the same step of Undo. */
  private typingIn: Element | null = null;

  constructor(private readonly engine: Engine) {
    addEventListener("storage", () => {
      if (!this.dom.hidden) this.show();
    });
  }

  shown(isShown: boolean): void {
    if (isShown) this.showLatest();
  }

  private get catalogue(): Catalogue {
    this.knownCatalogue ??= new Catalogue(this.engine);
    return this.knownCatalogue;
  }

  /** The visit as it is stored now. */
  private get visit(): visits.StoredVisit {
    const visit = visits.find(this.id);
    if (!visit) throw new Refusal("this visit has been deleted in another tab");
    return visit;
  }

  private showLatest(): void {
    this.id = visits.all()[0]?.id ?? "";
    this.show();
    this.steps.changed.emit();
  }

  /** Draws the panel anew. If the focus was in it, the control with the id `focus` then has it. */
  private show(focus = document.activeElement?.id ?? ""): void {
    const hadFocus = this.dom.contains(document.activeElement);
    const visit = visits.find(this.id);
    const startNew = button("New visit", () => this.startNew(), { id: "visit-new", class: visit ? "" : "main" });
    this.typingIn = null;
    if (visit) fill(this.dom, ...this.editor(visit, startNew));
    else fill(this.dom, h("p", {}, ABOUT), h("p", {}, startNew));
    if (!hadFocus) return;
    const control = document.getElementById(focus);
    (control && !control.matches(":disabled") ? control : this.dom).focus();
  }

  private editor(visit: visits.StoredVisit, startNew: Node): Node[] {
    const { activities } = visit.list;
    const edit: Edit = (change, focus) => this.changeActivities(change, focus);
    const rows = activities.map((_, at) => activityRow(activities, at, this.catalogue, edit));
    this.showStatus();
    return [
      h(
        "div",
        { class: "row" },
        labelled("Visit", this.nameField(visit.name)),
        startNew,
        button("My visits", () => this.browse(), { id: "visit-browse" }),
        button("Delete", () => this.discard(), { "aria-label": "Delete this visit" }),
      ),
      h("ol", { "aria-label": "Activities" }, ...rows),
      this.addButtons(activities.length >= this.catalogue.parts.mostActivities),
      h(
        "div",
        { class: "row" },
        labelled("Token board", this.tokensField(visit.list.tokens)),
        button("Save this visit", () => this.save(), { class: "main", id: "visit-save" }),
        this.status,
      ),
    ];
  }

  private nameField(value: string): HTMLInputElement {
    const field = h("input", { value, maxlength: 60, id: "visit-name" });
    field.addEventListener("input", () => this.change({ name: field.value }));
    return field;
  }

  private tokensField(tokens: number): HTMLSelectElement {
    const sizes = Array.from({ length: this.catalogue.parts.mostTokens + 1 }, (_, size) => size);
    const choices = options(sizes.map((size) => [`${size}`, size > 0 ? count(size, "token") : "no board"]));
    const field = h("select", { id: "visit-tokens" }, ...choices);
    field.value = `${tokens}`;
    field.addEventListener("change", () => this.change({ list: { ...this.visit.list, tokens: Number(field.value) } }));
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
    const { list } = this.visit;
    change(list.activities);
    this.change({ list }, focus);
  }

  /** A field that is being typed in is left as it is, so that its cursor stays. */
  private change(part: Partial<visits.Version>, focus?: string): void {
    const field = document.activeElement;
    const isTyping = field instanceof HTMLInputElement && this.dom.contains(field);
    visits.change(this.visit, part, isTyping && field === this.typingIn);
    this.steps.changed.emit();
    if (!isTyping) return this.show(focus);
    this.typingIn = field;
    this.showStatus();
  }

  private nextStep(direction: Direction): string | undefined {
    const visit = visits.find(this.id);
    const versions = direction === "undo" ? visit?.earlier : visit?.later;
    return versions?.length ? "a change to the visit" : undefined;
  }

  private takeStep(direction: Direction): void {
    visits[direction](this.visit);
    this.show();
  }

  private showStatus(): void {
    try {
      const minutes = this.checkedMinutes(this.visit.list);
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
    return this.engine.ask("check-visit", { list }).minutes;
  }

  private async startNew(): Promise<void> {
    const { readyMade, usualTokens } = this.catalogue.parts;
    const activities = await pick<Activity[]>("Start from", [
      ["an empty list", "You add each activity.", []],
      ...readyMade.map(([name, list]): [string, string, Activity[]] => [name, PURPOSES[name] ?? "", list]),
    ]);
    if (!activities) return;
    visits.add(unusedName(), { activities, tokens: usualTokens });
    this.showLatest();
  }

  private async browse(): Promise<void> {
    const describe = (activity: Activity): string =>
      visits
        .gamesOf(activity)
        .map((key) => this.catalogue.nameOf(key))
        .join(" or ") || activity.kind;
    const choices = visits
      .all()
      .map(({ id, name, list }): [string, string, string] => [name, list.activities.map(describe).join(", "), id]);
    const id = await pick("My visits", choices);
    if (!id) return;
    this.id = id;
    visits.store(this.visit);
    this.showLatest();
  }

  private async discard(): Promise<void> {
    const line = "Its games stay, and so do any files that you have saved.";
    if (!(await confirm(`Delete ${this.visit.name}?`, line, "Delete it"))) return;
    visits.discard(this.id);
    this.showLatest();
  }

  private async save(): Promise<void> {
    const { name, list } = this.visit;
    this.checkedMinutes(list);
    const ownDrafts = ownGamesOf(list).flatMap((key) => draftOf(key) ?? []);
    const own = await Promise.all(ownDrafts.map(async (draft) => forEngine(draft, await drafts.filesOf(draft))));
    const games = own.map(({ game }) => game);
    const saved = this.engine.ask(
      "save-visit",
      { name, list, games },
      own.flatMap(({ bytes }) => bytes),
    );
    await download(
      saved,
      this.engine,
      "Copy it to a stick, plug that into the wall, and choose Give a child the visit.",
    );
  }
}

function ownGamesOf(list: VisitList): string[] {
  return [...new Set(list.activities.flatMap(visits.gamesOf))].filter(visits.isOwn);
}

function unusedName(): string {
  const taken = new Set(visits.all().map((visit) => visit.name));
  for (let number = 1; ; number += 1) {
    const name = number > 1 ? `my-visit-${number}` : "my-visit";
    if (!taken.has(name)) return name;
  }
}
