/** The editor of postures and movements. */

import { confirm } from "./dialogs";
import { button, fill, h, labelled, options, refill, sentence } from "./dom";
import { type Engine, Refusal } from "./engine";
import { Animation } from "./postures/animation";
import { sketchFromClip } from "./postures/clip";
import { sketchFromWebcam, tryWithWebcam } from "./postures/doing";
import { DraggableFigure } from "./postures/draggable";
import { MovementControls, type Showing, USUAL_PACE } from "./postures/movement";
import { Portrait } from "./postures/portrait";
import type { Project } from "./project";
import type { Drafted, Judged, Limb, Sketch, SketchedMovement, Stance } from "./protocol";
import { recorder } from "./recorder";
import type { Panel } from "./tabs";

const LIMBS: Limb[] = ["left-arm", "right-arm", "left-leg", "right-leg", "trunk"];
const SCORES = ["✕ missed", "≈ near enough", "✓ correct"];

export class PosturePanel implements Panel {
  readonly label = "Postures";
  readonly dom: HTMLElement;
  private sketch: Sketch;
  /** The stance of the child whom the therapist poses to test the posture. It is null while they pose Max. */
  private child: Stance | null = null;
  /** The text of the file that this editor last wrote. */
  private lastSaved = "";
  private showing: Showing = "far";
  private readonly animation = new Animation();

  private readonly startFrom = h("select", { onchange: () => this.startFromChosen() });
  private readonly moves = h("input", { type: "checkbox", onchange: () => this.toggleMovement() });
  private readonly movementControls = new MovementControls(
    (showing) => this.turnTo(showing),
    (part) => this.changeMovement(({ pace }) => ({ pace: { ...pace, ...part } })),
  );
  private readonly bothSides = h("input", { type: "checkbox" });
  private readonly testing = h("input", { type: "checkbox", onchange: () => this.toggleChild() });
  private readonly testingLabel = labelled("Pose a child against it", this.testing);
  private readonly name = this.textField("name", "teapot");
  private readonly description = this.textField("description", "I am a teapot.");
  private readonly command = this.textField("command", "Be a teapot!");
  private readonly tolerance: HTMLInputElement = h("input", {
    type: "range",
    min: 0.5,
    max: 1.8,
    step: 0.1,
    oninput: () => this.change({ room: Number(this.tolerance.value) }),
  });
  private readonly limbs = LIMBS.map((limb) => ({
    limb,
    checkbox: h("input", { type: "checkbox", onchange: () => this.chooseLimbs() }),
  }));
  private readonly voices = h("div");
  private readonly remark = h("p", { role: "status", id: "remark" });
  private readonly loss = h("p", { role: "status", id: "loss" });
  private readonly verdict = h("b", { role: "status", id: "verdict" });
  private readonly examples = h("div", { class: "examples" });
  /** The pictures of the examples are kept, so that they do not flicker during a drag. */
  private readonly portraits: Portrait[] = [];
  /** The figure from the front, and from the side. */
  private readonly views: DraggableFigure[];

  constructor(private readonly project: Project) {
    const { engine } = project;
    this.sketch = engine.ask("sketch", { from: "" });
    this.views = [false, true].map(
      (isFromSide) => new DraggableFigure(engine, isFromSide, (joint, to) => this.drag(joint, to, isFromSide)),
    );
    const stored = (): Sketch => project.game.sketch ?? engine.ask("sketch", { from: "" });
    project.opened.on(() => this.start(stored()));
    project.restored.on(() => this.restore(stored()));
    project.filesChanged.on(() => this.listPostures());
    this.dom = h(
      "div",
      { class: "postures" },
      h(
        "div",
        { class: "row" },
        labelled("Start from", this.startFrom),
        button("Make it by doing it", () => this.startFromBody(sketchFromWebcam)),
        button("Start from a clip", () => this.startFromBody(sketchFromClip)),
      ),
      h(
        "div",
        { class: "row" },
        labelled("It goes to and fro", this.moves),
        labelled("Move both sides", this.bothSides),
        this.testingLabel,
      ),
      this.movementControls.dom,
      h("div", { class: "bench" }, ...this.views.map((view) => view.dom), this.form()),
      this.remark,
      this.loss,
      h("h2", {}, "What would pass ", this.verdict),
      this.examples,
      this.voices,
    );
  }

  shown(isShown: boolean): void {
    if (!isShown && this.showing === "performance") this.turnTo("far");
  }

  private form(): HTMLElement {
    const limbs = this.limbs.map(({ limb, checkbox }) => labelled(limb.replace("-", " "), checkbox));
    return h(
      "div",
      { class: "form" },
      labelled("Name", this.name),
      labelled("Max says of himself", this.description),
      labelled("Max tells the child", this.command),
      h("fieldset", {}, h("legend", {}, "What matters"), ...limbs),
      labelled("From strict to generous", this.tolerance),
      button("Try it with my body", () => tryWithWebcam(this.project.engine, this.sketch)),
      button("Add to the game", () => this.save(), { class: "main" }),
    );
  }

  private textField(name: "name" | "description" | "command", placeholder: string): HTMLInputElement {
    const field: HTMLInputElement = h("input", {
      name,
      placeholder,
      oninput: () => this.change({ [name]: field.value }),
    });
    return field;
  }

  private listPostures(): void {
    const postures = this.project.engine.ask("postures", {});
    const group = (label: string, isMovement: boolean): Node => {
      const listed = postures.filter((posture) => posture.isMovement === isMovement);
      return h("optgroup", { label }, ...options(listed.map(({ name }) => [name, name])));
    };
    refill(this.startFrom, postures, () => [
      ...options([["", "standing at ease"]]),
      group("Postures", false),
      group("Movements", true),
    ]);
  }

  private startFromChosen(): void {
    this.start(this.project.engine.ask("sketch", { from: this.startFrom.value }));
    this.project.storeSketch(this.sketch);
  }

  private async startFromBody(makeSketch: (engine: Engine) => Promise<Sketch | undefined>): Promise<void> {
    const sketch = await makeSketch(this.project.engine);
    if (!sketch) return;
    this.startFrom.value = "";
    this.start(sketch);
    if (sketch.movement) this.showing = "performance";
    this.change({});
    this.name.focus();
  }

  private start(sketch: Sketch): void {
    this.child = null;
    this.testing.checked = false;
    this.showing = "far";
    this.restore(sketch);
  }

  /** Shows `sketch`, and stays at the end of a movement that is being dragged. */
  private restore(sketch: Sketch): void {
    this.sketch = sketch;
    if (!sketch.movement) this.showing = "far";
    this.tolerance.value = `${sketch.room}`;
    this.name.value = sketch.name;
    this.description.value = sketch.description;
    this.command.value = sketch.command;
    this.show();
  }

  private toggleMovement(): void {
    const from = this.project.engine.ask("sketch", { from: "" }).stance;
    this.child = null;
    this.testing.checked = false;
    this.showing = "far";
    this.change({ movement: this.moves.checked ? { from, pace: USUAL_PACE } : undefined });
  }

  private turnTo(showing: Showing): void {
    this.showing = showing;
    this.show();
  }

  private toggleChild(): void {
    this.child = this.testing.checked ? this.sketch.stance : null;
    this.show();
  }

  private chooseLimbs(): void {
    const checked = this.limbs.filter(({ checkbox }) => checkbox.checked);
    this.change({ matters: checked.map(({ limb }) => limb) });
  }

  private drag(joint: number, to: [number, number], from_side: boolean): void {
    const near = this.showing === "near" ? this.sketch.movement?.from : undefined;
    const before = this.child ?? near ?? this.sketch.stance;
    const both = this.bothSides.checked;
    const stance = this.project.engine.ask("drag", { stance: before, joint, to, from_side, both });
    if (this.child) {
      this.child = stance;
      this.show();
    } else if (near) {
      this.changeMovement(() => ({ from: stance }));
    } else {
      this.change({ stance });
    }
  }

  private changeMovement(partOf: (movement: SketchedMovement) => Partial<SketchedMovement>): void {
    const { movement } = this.sketch;
    if (movement) this.change({ movement: { ...movement, ...partOf(movement) } });
  }

  private change(part: Partial<Sketch>): void {
    this.sketch = { ...this.sketch, ...part };
    this.project.storeSketch(this.sketch);
    this.show();
  }

  private showVoices(): void {
    const lines = [this.sketch.description, this.sketch.command].filter((line) => line.trim() !== "");
    const row = (line: string): Node => h("li", {}, h("span", {}, line), recorder(this.project, line));
    refill(this.voices, lines, () => {
      if (lines.length === 0) return [];
      return [h("h2", {}, "In your own voice"), h("ul", { class: "files" }, ...lines.map(row))];
    });
  }

  private draft(): Drafted {
    const { sketch, child } = this;
    return this.project.engine.ask("posture", { sketch, child: child ?? sketch.stance });
  }

  private show(): void {
    const drafted = this.draft();
    const { matters, doubt, loss } = drafted;
    const { movement } = this.sketch;
    this.showFigures(drafted);
    this.showVoices();
    this.moves.checked = !!movement;
    this.movementControls.show(this.showing, movement?.pace);
    this.testingLabel.hidden = !!movement;
    this.loss.textContent = loss ? sentence(loss) : "";
    for (const { limb, checkbox } of this.limbs) checkbox.checked = matters.includes(limb);
    this.remark.className = "warning";
    this.remark.textContent = doubt ? sentence(doubt) : "";
    this.verdict.textContent = this.child ? verdictOn(drafted.child) : "";
    const examples = drafted.examples.map((judged, at) => {
      this.portraits[at] ??= new Portrait(this.project.engine);
      return example(judged, this.portraits[at]);
    });
    fill(this.examples, ...examples);
  }

  /** One end of a movement is shown with the other faintly behind it. */
  private showFigures({ figure, from, matters, child }: Drafted): void {
    const isWatching = this.showing === "performance";
    const performance = isWatching ? this.project.engine.ask("perform", { sketch: this.sketch }) : null;
    this.dom.classList.toggle("watching", isWatching);
    this.animation.stop();
    if (performance) {
      this.animation.perform(performance, (now) => {
        for (const view of this.views) view.show({ figure: now, is_max: true, glowing: [] });
      });
      return;
    }
    for (const view of this.views) {
      if (this.child) view.show({ figure: child.figure, is_max: false, glowing: [] }, figure);
      else if (from && this.showing === "near") view.show({ figure: from, is_max: true, glowing: matters }, figure);
      else view.show({ figure, is_max: true, glowing: matters }, from ?? undefined);
    }
  }

  private async save(): Promise<void> {
    const { project } = this;
    const { name, text, problem, loss } = this.draft();
    if (problem || !name || !text) throw new Refusal(problem ?? "the posture is not finished");
    // The posture's file may be in a folder, and may have had ".txt" added to its name.
    const file = [...project.files.keys()].find((path) => path.replace(/^.*\/|\.txt$/g, "") === `${name}.ron`);
    const isKnown = project.engine.ask("postures", {}).some((posture) => posture.name === name);
    if (isKnown) {
      const warning = file
        ? this.warningOfReplacing(file, loss)
        : "In this game, yours takes the place of the built-in one.";
      const isConfirmed = await confirm(`Replace ${name}?`, warning, "Replace it");
      if (!isConfirmed) return;
    }
    await project.setFile(file ?? `${name}.ron`, new TextEncoder().encode(text));
    this.lastSaved = text;
    this.remark.className = "good";
    this.startFrom.value = name;
    fill(this.remark, "It is in the game. Ask for it with ", h("code", {}, `DemonstrateAnimatedPose("${name}");`));
  }

  /** Says what is lost if the sketch is saved over the game's `file`. */
  private warningOfReplacing(file: string, loss: string | null): string {
    const { engine, files } = this.project;
    const now = engine.ask("decode", { name: file }, [files.get(file) ?? new Uint8Array()]);
    if (now === this.sketch.file) return sentence(loss ?? "only what you have changed here is changed in its file");
    if (now === this.lastSaved) return "It takes the place of the one that you added last.";
    return "Its file is written anew, without anything that was written in it by hand.";
  }
}

function verdictOn({ score, limb }: Judged): string {
  if (score === null) return "";
  const advice = score < 2 ? `: move the ${limb?.replace("-", " ")}` : "";
  return `${SCORES[score]}${advice}`;
}

function example({ figure, score, how }: Judged, portrait: Portrait): Node {
  portrait.show({ figure, is_max: false, glowing: [] });
  const caption = h("figcaption", {}, how && h("small", {}, how), SCORES[score ?? 0]);
  return h("figure", { class: `score-${score}` }, portrait.dom, caption);
}
