/** The panel for planning a session. The therapist sets goals, and sees a preview of the plan that they give. */

import { button, fill, h, labelled, sentence } from "./dom";
import { Refusal } from "./engine";
import type { Play } from "./play";
import { formatClock } from "./play/inspector";
import { download, forEngine, makeFile } from "./programmes";
import type { Project } from "./project";
import type { Aim, Plan, Wish } from "./protocol";
import type { Panel } from "./tabs";

const USUAL_SKILL = 2.5;
/** A goal's slider at this, its lowest value, means that no goal is set. */
const NO_GOAL = -1;

type SliderRange = { min: number; max: number; step: number; value: number };

export class PlanPanel implements Panel {
  readonly label = "Plan";
  readonly dom: HTMLElement;
  private readonly sliders = h("div", { class: "goals" });
  private readonly preview = h("div", { id: "plan", "aria-live": "polite" });
  private isShown = false;

  constructor(
    private readonly project: Project,
    private readonly play: Play,
  ) {
    project.restored.on(() => this.showSliders());
    project.wasChecked.on(() => this.showSliders());
    const about = h("p", {}, "On the wall, each skill comes from the child's own record. With no goal set, each is 5.");
    this.dom = h("div", { class: "prose" }, h("h2", {}, "Goals"), about, this.sliders, this.preview);
  }

  shown(isShown: boolean): void {
    this.isShown = isShown;
    this.showSliders();
  }

  private get wish(): Wish {
    return this.project.game.planning?.wish ?? { goals: {}, skills: {}, minutes: null };
  }

  private get seed(): number {
    return this.project.game.planning?.seed ?? 1;
  }

  private changeWish(part: Partial<Wish>): void {
    this.project.storePlanning({ wish: { ...this.wish, ...part }, seed: this.seed });
  }

  /** The wish, without any objective that the game has lost since it was made. */
  private wishFor(objectives: string[]): Wish {
    const known = (values: Wish["goals"]) =>
      Object.fromEntries(Object.entries(values).filter(([name]) => objectives.includes(name)));
    return { ...this.wish, goals: known(this.wish.goals), skills: known(this.wish.skills) };
  }

  private showSliders(): void {
    if (!this.isShown) return;
    fill(this.sliders);
    this.showingRefusal(() => {
      const objectives = this.project.engine.ask("objectives", {});
      fill(
        this.sliders,
        h("span"),
        h("b", {}, "How much"),
        h("b", {}, "The child's skill"),
        ...objectives.flatMap((name) => this.objectiveRow(name)),
        labelled("Minutes", this.minutesField()),
      );
      this.showPreview();
    });
  }

  private showPreview(): void {
    const { project, play, seed } = this;
    this.showingRefusal(() => {
      const wish = this.wishFor(project.engine.ask("objectives", {}));
      const plan = project.engine.ask("plan", { wish, seed });
      const begin = () => project.engine.ask("begin", { how: { planned: plan } });
      const buttons = [
        button("Play this plan", () => play.watch("an able child, with the plan", begin), { class: "main" }),
        button("Another", () => this.showAnother()),
        button("Save it", () => this.save(plan)),
      ];
      fill(
        this.preview,
        h("h2", {}, "Wanted and planned"),
        intensities(plan),
        h("h2", {}, "Timeline"),
        timeline(plan),
        h("p", { class: "row" }, ...buttons),
      );
    });
  }

  private showAnother(): void {
    this.project.storePlanning({ wish: this.wish, seed: this.seed + 1 });
    this.showSliders();
  }

  private async save(plan: Plan): Promise<void> {
    const { engine } = this.project;
    const { game, bytes } = forEngine(this.project.game, this.project.files);
    const file = await makeFile({ ask: "save-plan", plan, game }, bytes, engine);
    if (!file) return;
    const steps = "Copy it to a stick, plug that into the wall, and choose Give a child the plan.";
    await download(file, `It is a plan for ${file.saved.games.join()}. ${steps}`);
  }

  /** Runs `action`. If the engine refuses, its reason takes the place of the preview. */
  private showingRefusal(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      fill(this.preview, h("p", { class: "error" }, sentence(error.message)));
    }
  }

  private objectiveRow(name: string): Node[] {
    const setGoal = (value: number): void => {
      const goals = { ...this.wish.goals, [name]: value };
      if (value === NO_GOAL) delete goals[name];
      this.changeWish({ goals });
    };
    const setSkill = (value: number): void => {
      this.changeWish({ skills: { ...this.wish.skills, [name]: value } });
    };
    const goal = this.wish.goals[name] ?? NO_GOAL;
    const skill = this.wish.skills[name] ?? USUAL_SKILL;
    return [
      h("b", {}, name),
      this.slider(`Goal: ${name}`, { min: NO_GOAL, max: 10, step: 1, value: goal }, setGoal, "any"),
      this.slider(`Skill: ${name}`, { min: 1, max: 5, step: 0.5, value: skill }, setSkill),
    ];
  }

  /** With `lowestLabel`, that text is shown in place of the slider's lowest value. */
  private slider(label: string, range: SliderRange, set: (value: number) => void, lowestLabel?: string): Node {
    const input = h("input", { type: "range", ...range, "aria-label": label, onchange: () => this.showPreview() });
    const output = h("output");
    const showValue = (): void => {
      const isLowest = input.valueAsNumber === range.min;
      output.value = lowestLabel && isLowest ? lowestLabel : input.value;
    };
    input.addEventListener("input", () => {
      set(input.valueAsNumber);
      showValue();
    });
    showValue();
    return h("span", {}, input, " ", output);
  }

  private minutesField(): HTMLInputElement {
    const value = this.wish.minutes ?? "";
    const field = h("input", { type: "number", min: 1, max: 60, step: 0.5, value, placeholder: "usual" });
    field.addEventListener("change", () => {
      this.changeWish({ minutes: field.value ? field.valueAsNumber : null });
      this.showPreview();
    });
    return field;
  }
}

function intensities({ objectives }: Plan): Node {
  const aims = Object.entries(objectives);
  const largest = Math.max(1, ...aims.flatMap(([, aim]) => [aim.desired ?? 0, aim.achieved]));
  const bar = (kind: string, value: number): Node =>
    h("span", { class: kind, style: `width: ${(100 * value) / largest}%` });
  const row = ([name, { desired, achieved }]: [string, Aim]): Node[] => [
    h("span", {}, name),
    h("span", { class: "bars" }, bar("wanted", desired ?? 0), bar("planned", achieved)),
    h("span", {}, desired === null ? `${achieved}` : `${achieved} of ${desired} wanted`),
  ];
  return h("div", { class: "goals" }, ...aims.flatMap(row));
}

function timeline({ beats, length_s }: Plan): Node {
  const row = ({ at_s, name, events }: Plan["beats"][number]): Node[] => [
    h("span", {}, `${formatClock(at_s).replace(/\.\d+$/, "")} ${name}`),
    h(
      "span",
      { class: "moments" },
      ...events.map(([second, event, amount]) =>
        h("span", { title: `${event} × ${amount}`, style: `left: ${(100 * second) / length_s}%` }),
      ),
    ),
    h("span"),
  ];
  return h("div", { class: "goals" }, ...beats.flatMap(row));
}
