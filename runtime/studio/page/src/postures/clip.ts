/** Starts a posture or a movement from a stretch of a clip: a video, a session's recording or a Kinect's file. */

import { watchFilm } from "../camera/film";
import { chooseFiles, dialog } from "../dialogs";
import { button, h, labelled, options, sentence, svg } from "../dom";
import { type Engine, Refusal } from "../engine";
import type { ClipChart, Sighting, Sketch, Wanted } from "../protocol";
import { chooseSession, unlock } from "../sessions";
import { Animation } from "./animation";
import { Portrait } from "./portrait";
import { Slider } from "./slider";

const MOST_BYTES = 200_000_000;
const SHORTEST_STRETCH_S = 0.5;
/** A stretch is studied this long after its sliders last moved, in milliseconds. */
const STUDY_DELAY_MS = 150;
const KINDS: [Wanted | "", string][] = [
  ["", "whatever it shows"],
  ["movement", "a movement"],
  ["hold", "a held posture"],
];

/** Takes the therapist from choosing a file to choosing a stretch of it. It gives undefined if they cancel. */
export async function sketchFromClip(engine: Engine): Promise<Sketch | undefined> {
  const file = await askForFile();
  if (!file) return undefined;
  if (file.type.startsWith("video/")) {
    const sightings = await watchFilm(file);
    return sightings && sketchFromSightings(engine, sightings, "");
  }
  try {
    const chart = await open(file, engine);
    return chart && (await new StretchChooser(engine, chart, "").ask());
  } finally {
    engine.ask("close-clip", {});
  }
}

/** Lets the therapist choose a stretch of what the tracker has seen. */
export async function sketchFromSightings(
  engine: Engine,
  sightings: Sighting[],
  wanted: Wanted | "",
): Promise<Sketch | undefined> {
  try {
    const chart = engine.ask("seen-clip", { sightings });
    return await new StretchChooser(engine, chart, wanted).ask();
  } finally {
    engine.ask("close-clip", {});
  }
}

function askForFile(): Promise<File | undefined> {
  return dialog<File>("Start from a clip", (close) => {
    const choose = async (): Promise<void> => {
      const [file] = await chooseFiles(false);
      if (file) close(file);
    };
    const steps = [
      "Start any game on the wall as Guest. Face the camera, and make the movement three or four times.",
      "Plug in a stick. In the menu, choose Sessions, that session, then Export its report.",
      "Bring the stick here, and choose the zip.",
    ];
    return [
      h("p", {}, "Choose a video of one person, filmed from the front."),
      h("p", {}, "Or have the wall record you, with the camera that will judge the child:"),
      h("ol", {}, ...steps.map((step) => h("li", {}, step))),
      h("p", {}, "A Kinect's file of skeletons works too."),
      button("Choose a file", choose, { class: "main" }),
    ];
  });
}

async function open(file: File, engine: Engine): Promise<ClipChart | undefined> {
  if (file.size > MOST_BYTES) {
    throw new Refusal(`${file.name} is over 200 MB; choose the zip of one session, from its own page of the menu`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const opened = await unlock((password) => engine.ask("open-clip", { name: file.name, password }, [bytes]));
  if (opened?.kind !== "sessions") return opened;
  const session = await chooseSession(opened.sessions);
  return session && engine.ask("session-clip", { id: session.id });
}

/** A dialog that plays a stretch of the clip over and over, and says what can be made of it. */
class StretchChooser {
  private stretch: [number, number];
  private studyTimer = 0;
  private readonly animation = new Animation();
  private readonly portrait: Portrait;
  private readonly sliders: [Slider, Slider];
  private readonly chosen = svg("rect", { class: "chosen", height: 1 });
  private readonly playhead = svg("line", { y2: 1 });
  private readonly kind = h("select", { onchange: () => this.study() }, ...options(KINDS));
  private readonly finding = h("p", { role: "status", id: "finding" });

  constructor(
    private readonly engine: Engine,
    private readonly chart: ClipChart,
    wanted: Wanted | "",
  ) {
    this.kind.value = wanted;
    this.stretch = chart.stretch_s;
    this.portrait = new Portrait(engine);
    const scale = { min: 0, max: Math.ceil(chart.length_s * 10) / 10, step: 0.1 };
    this.sliders = [
      new Slider("From", scale, clockTime, (seconds) => this.moveStart(seconds)),
      new Slider("To", scale, clockTime, (seconds) => this.moveEnd(seconds)),
    ];
  }

  async ask(): Promise<Sketch | undefined> {
    this.choose(this.stretch);
    const sketch = await dialog<Sketch>("Choose the stretch", (close) => {
      const use = (): void => {
        const sketch = this.study();
        if (sketch) close(sketch);
      };
      const controls = [this.bars(), ...this.sliders.map((slider) => slider.dom), labelled("Make", this.kind)];
      return [
        h("div", { class: "stretch" }, h("div", { class: "doll" }, this.portrait.dom), h("div", {}, ...controls)),
        this.finding,
        button("Use this stretch", use, { class: "main" }),
      ];
    });
    this.animation.stop();
    clearTimeout(this.studyTimer);
    return sketch;
  }

  /** A chart of how much the person moves. Its width is in seconds. */
  private bars(): SVGElement {
    const { activity, length_s } = this.chart;
    const width = length_s / activity.length;
    const bars = activity.map((height, at) => svg("rect", { x: at * width, y: 1 - height, width, height }));
    const attributes = {
      role: "img",
      "aria-label": "How much the person moves",
      viewBox: `0 0 ${length_s} 1`,
      preserveAspectRatio: "none",
    };
    return svg("svg", attributes, this.chosen, ...bars, this.playhead);
  }

  /** Each end takes the other along, if the stretch would become too short or too long. */
  private moveStart(from: number): void {
    const to = clamp(this.stretch[1], from + SHORTEST_STRETCH_S, from + this.chart.longest_s);
    this.choose([from, Math.min(to, this.chart.length_s)]);
  }

  private moveEnd(to: number): void {
    const from = clamp(this.stretch[0], to - this.chart.longest_s, to - SHORTEST_STRETCH_S);
    this.choose([Math.max(from, 0), to]);
  }

  private choose([from, to]: [number, number]): void {
    this.stretch = [from, to];
    this.sliders[0].show(from);
    this.sliders[1].show(to);
    const length = Math.max(to - from, SHORTEST_STRETCH_S);
    this.chosen.setAttribute("x", `${from}`);
    this.chosen.setAttribute("width", `${length}`);
    this.animation.start((seconds) => this.showMoment(from + (seconds % length)));
    clearTimeout(this.studyTimer);
    this.studyTimer = window.setTimeout(() => this.study(), STUDY_DELAY_MS);
  }

  private showMoment(at_s: number): void {
    const figure = this.engine.ask("clip-figure", { at_s });
    this.portrait.dom.style.visibility = figure ? "visible" : "hidden";
    if (figure) this.portrait.show({ figure, is_max: false, glowing: [] });
    this.playhead.setAttribute("transform", `translate(${at_s})`);
  }

  /** Says what the stretch shows, and returns the sketch of it if there is one. */
  private study(): Sketch | undefined {
    const wanted = (this.kind.value as Wanted | "") || null;
    try {
      const { sketch, summary } = this.engine.ask("clip-sketch", { stretch_s: this.stretch, wanted });
      this.finding.className = "good";
      this.finding.textContent = sentence(summary);
      return sketch;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.finding.className = "warning";
      this.finding.textContent = sentence(error.message);
      return undefined;
    }
  }
}

function clockTime(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
