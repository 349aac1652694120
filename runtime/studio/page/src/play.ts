/** The panel for trying the game. The therapist plays the child, with buttons or with their own body, or watches. */

import { button, h, labelled, options, sentence } from "./dom";
import { Refusal } from "./engine";
import { picturesCalled } from "./pictures/sources";
import { Inspector, formatClock } from "./play/inspector";
import { BodyPlay } from "./play/body";
import { Cast } from "./play/cast";
import { ChildButtons } from "./play/child";
import { Screen } from "./play/screen";
import { Speaker } from "./play/speaker";
import type { Project } from "./project";
import type { Instruction, Frame, Range, StartOptions, Temper } from "./protocol";
import type { Panel } from "./tabs";
import { isFormInUse } from "./view";

const PLAYERS: [Temper, string][] = [
  ["silent", "me, as the child"],
  ["able", "an able child"],
  ["needs-help", "a child who needs help"],
  ["still", "a child who never copies"],
  ["wanders", "a child who wanders off"],
  ["weak-left", "a child with a weak left arm"],
  ["mover", "a child who moves but never copies"],
];
/** Beside the form, the screen shows the game as it is after this long, in milliseconds. */
const PREVIEW_MS = 2000;
/** A search for a picture looks at the screen this often, and gives up after this long, in milliseconds of play. */
const SEARCH = { everyMs: 1000, longestMs: 900_000 };
/** The search lets the page breathe this often, in milliseconds. */
const SEARCH_SLICE_MS = 40;
const WATCHING = "watching";
const WITH_BODY = "Play with my body";
/** "Next rule" gives up if no rule fires within this much game time, in milliseconds. */
const LONGEST_STEP_MS = 30_000;
/** However late an animation frame is, it counts as no more than this, in milliseconds. */
const LONGEST_FRAME_MS = 100;
/** A real body does not slow down with the computer, so play with one keeps to the wall's own limit. */
const LONGEST_BODY_FRAME_MS = 250;

export class Play implements Panel {
  readonly label = "Try it";
  readonly dom: HTMLElement;
  private readonly who = h("select", { onchange: () => this.begin(false) }, ...options(PLAYERS));
  private readonly seated = h("input", { type: "checkbox", onchange: () => this.begin(false) });
  private readonly cast = new Cast(() => {
    this.stopWatching();
    this.begin(false);
  });
  private readonly speed = h(
    "select",
    { onchange: () => this.speaker.stop() },
    ...options([1, 2, 4, 16].map((speed) => [`${speed}`, `${speed}×`])),
  );
  private readonly sound = h("input", { type: "checkbox", checked: true, onchange: () => this.speaker.stop() });
  private readonly playButton = button("Play", () => this.toggleRunning(), { class: "main wide" });
  private readonly bodyButton = button(WITH_BODY, () => this.toggleBody());
  private readonly body: BodyPlay;
  private readonly caption = h("p", { id: "caption", "aria-live": "polite", dir: "auto" });
  private readonly time = h("span", { id: "clock" });
  private readonly speaker = new Speaker(() => this.project);
  private readonly screen: Screen;
  private readonly child = new ChildButtons((instruction) => this.act(instruction));
  private readonly inspector = new Inspector((range) => {
    if (!this.isStale) this.project.reveal.emit(range);
  });

  /** Restarts the session, story or plan that is being watched. */
  private restartWatched: (() => Frame) | undefined;
  private frame: Frame | undefined;
  private rule: Range | null = null;
  /** The script has changed since play began. */
  private isStale = true;
  /** The screen shows one moment of the game, and Play will begin it afresh. */
  private isPreview = false;
  private isShown = false;
  private isRunning = false;
  private animationFrame = 0;
  /** The time up to which the game has been played, by the page's clock. */
  private playedUntilMs = 0;

  constructor(
    private readonly project: Project,
    private readonly showPanel: () => void,
  ) {
    this.screen = new Screen(project, (instruction) => this.act(instruction));
    this.body = new BodyPlay(project.engine, {
      start: () => this.resume(),
      step: () => this.catchUp(),
      leave: () => this.stopBody(),
    });
    const controls = [
      this.playButton,
      withoutBody(button("Next rule", () => this.step(), { class: "scripting" })),
      button("Restart", () => this.begin(!this.body.isOn)),
      withoutBody(labelled("Speed", this.speed)),
      this.bodyButton,
    ];
    this.dom = h(
      "div",
      { class: "play" },
      h(
        "div",
        { class: "row" },
        withoutBody(this.cast.counter),
        forOne(withoutBody(labelled("Who plays", this.who))),
        forOne(labelled("Seated", this.seated)),
        labelled("Sound", this.sound),
      ),
      withoutBody(this.cast.dom),
      h("div", { class: "screen" }, this.screen.dom, this.caption, this.body.sign),
      this.body.dom,
      h("div", { class: "row" }, ...controls, this.time),
      withoutBody(this.child.dom),
      withoutBody(this.inspector.dom),
    );
    project.opened.on(() => this.stopBody());
    project.changed.on(() => {
      this.stopBody();
      this.pause();
      this.isStale = true;
    });
    project.wasChecked.on(({ players }) => {
      if (players) this.cast.allow(players);
      this.shown(this.isShown);
    });
    project.pictureChosen.on((name) => this.previewPicture(name));
  }

  shown(isShown: boolean): void {
    this.isShown = isShown;
    if (!isShown) this.stopBody();
    if (!isShown || !this.isStale) return;
    this.preview();
  }

  private preview(): void {
    this.stopWatching();
    this.begin(false);
    if (!isFormInUse() || !this.canContinue) return;
    this.advance(PREVIEW_MS, false);
    this.isPreview = true;
  }

  /** Has an able child play unseen until the picture comes, and shows that moment. */
  private previewPicture(name: string): void {
    const { engine } = this.project;
    const path = picturesCalled(name, this.project)[0]?.path;
    this.project.finishChecking();
    if (!path || !this.isShown || this.project.hasErrors) return;
    this.stopBody();
    this.preview();
    if (this.screen.isShowing(path)) return;
    // The therapist cannot take over another child's play.
    this.child.dom.hidden = true;
    this.frame = undefined;
    this.caption.textContent = "Looking for the picture in the game…";
    this.caption.classList.remove("painted");
    engine.ask("begin", { how: { child: { temper: "able", seated: this.seated.checked, seed: 1 } } });
    const step = (): Frame => engine.ask("advance", { ms: SEARCH.everyMs, speaking: false, until_rule: false });
    const search = (): void => {
      const restAt = performance.now() + SEARCH_SLICE_MS;
      while (performance.now() < restAt) {
        const { isOver, clock } = step();
        // One more step lets the picture finish appearing.
        if (this.screen.isShowing(path)) return this.showStill(step());
        if (isOver || clock * 1000 > SEARCH.longestMs) return this.preview();
      }
      this.animationFrame = requestAnimationFrame(search);
    };
    search();
  }

  /** Shows a moment from which play cannot go on. */
  private showStill(frame: Frame): void {
    this.show({ ...frame, happenings: [] });
    this.frame = { ...frame, isOver: true };
  }

  /** Shows this panel, and plays from the start. */
  start(): void {
    this.stopBody();
    this.showPanel();
    this.begin(true);
  }

  /** Plays what `begin` starts, in place of a child of the therapist's choosing. */
  watch(what: string, begin: () => Frame): void {
    this.stopBody();
    this.stopWatching();
    this.who.append(...options([[WATCHING, what]]));
    this.who.value = WATCHING;
    this.restartWatched = begin;
    this.begin(true);
    this.showPanel();
  }

  private stopWatching(): void {
    this.who.querySelector(`[value=${WATCHING}]`)?.remove();
  }

  private toggleBody(): void {
    if (this.body.isOn) return this.stopBody();
    this.stopWatching();
    // A game with a mistake is refused here, before the camera is turned on.
    this.project.engine.ask("begin", { how: this.startOptions() });
    this.speed.value = "1";
    this.body.start();
    this.showBody();
    this.begin(false);
  }

  /** The last picture and the account of play stay, but play cannot go on from there. */
  private stopBody(): void {
    if (!this.body.isOn) return;
    this.body.stop();
    this.showBody();
    this.pause();
    if (this.frame) this.frame = { ...this.frame, isOver: true };
  }

  private showBody(): void {
    this.dom.classList.toggle("with-body", this.body.isOn);
    this.bodyButton.textContent = this.body.isOn ? "Stop the webcam" : WITH_BODY;
  }

  private startOptions(): StartOptions {
    const seed = Math.floor(Math.random() * 1e9);
    const { count, players, ownPlace } = this.cast;
    if (count > 1) return { group: { players, webcam: this.body.isOn ? ownPlace : null, seed } };
    const player = { seated: this.seated.checked, seed };
    return this.body.isOn ? { webcam: player } : { child: { ...player, temper: this.who.value as Temper } };
  }

  private begin(shouldRun: boolean): void {
    const { engine } = this.project;
    const restartWatched = this.who.value === WATCHING ? this.restartWatched : undefined;
    if (this.body.isOn) this.body.countDownAgain();
    this.pause();
    this.inspector.clear();
    const postures = engine.ask("postures", {}).map((posture) => posture.name);
    this.child.reset(postures, this.cast.count, this.cast.ownPlace);
    this.dom.classList.toggle("with-group", this.cast.count > 1 && !restartWatched);
    this.isStale = false;
    this.isPreview = false;
    this.frame = undefined;
    this.rule = null;
    this.child.dom.hidden = restartWatched !== undefined;
    try {
      this.show(restartWatched ? restartWatched() : engine.ask("begin", { how: this.startOptions() }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.project.playing.emit({ state: null, rule: null });
      this.caption.textContent = sentence(error.message);
      this.caption.classList.remove("painted");
      return;
    }
    if (shouldRun) this.resume();
  }

  private get canContinue(): boolean {
    return !this.isStale && this.frame?.isOver === false;
  }

  private toggleRunning(): void {
    if (this.isRunning) this.pause();
    else this.resume();
  }

  private resume(): void {
    if (!this.canContinue || this.isPreview) {
      this.begin(true);
      return;
    }
    this.isRunning = true;
    this.playButton.textContent = "Pause";
    this.body.skipCountdown();
    this.playedUntilMs = performance.now();
    const tick = (): void => {
      this.animationFrame = requestAnimationFrame(tick);
      this.catchUp();
    };
    cancelAnimationFrame(this.animationFrame);
    tick();
  }

  private catchUp(): void {
    if (!this.isRunning) return;
    const longestMs = this.body.isOn ? LONGEST_BODY_FRAME_MS : LONGEST_FRAME_MS;
    const ms = Math.min(Math.floor(performance.now() - this.playedUntilMs), longestMs);
    // A fraction of a millisecond is carried into the next frame, but time beyond the longest frame is dropped.
    this.playedUntilMs = Math.max(this.playedUntilMs + ms, performance.now() - 1);
    this.advance(ms * Number(this.speed.value), false);
  }

  private pause(): void {
    this.isRunning = false;
    this.playButton.textContent = "Play";
    cancelAnimationFrame(this.animationFrame);
    this.speaker.stop();
  }

  private step(): void {
    this.pause();
    if (!this.canContinue) this.begin(false);
    if (this.canContinue) this.advance(LONGEST_STEP_MS, true);
  }

  private act(instruction: Instruction): void {
    if (!this.canContinue) return;
    const isUnbegun = this.isPreview || this.frame?.clock === 0;
    this.isPreview = false;
    this.project.engine.ask("act", { instruction });
    if (!this.isRunning && isUnbegun) this.resume();
    else this.advance(0, false);
  }

  private advance(ms: number, until_rule: boolean): void {
    const frame = this.project.engine.ask("advance", { ms, speaking: this.speaker.isSpeaking, until_rule });
    const isHeard = this.isRunning && this.sound.checked && this.speed.value === "1";
    if (isHeard) frame.sounds.forEach((sound) => this.speaker.play(sound, frame.language));
    this.show(frame);
    if (!frame.isOver) return;
    this.pause();
    this.stopBody();
  }

  private show(frame: Frame): void {
    const rule = frame.happenings.findLast((happening) => happening.range)?.range ?? this.rule;
    if (rule !== this.rule || frame.state !== this.frame?.state) {
      this.project.playing.emit({ state: frame.state, rule });
    }
    this.frame = frame;
    this.rule = rule;
    const caption = captionOf(frame, this.body.isOn);
    if (this.caption.textContent !== caption) this.caption.textContent = caption;
    this.caption.classList.toggle("painted", caption === frame.caption);
    this.time.textContent = formatClock(frame.clock);
    this.screen.show(frame);
    this.body.show(frame);
    this.child.show(frame);
    this.inspector.show(frame);
  }
}

/** Marks what is hidden while the webcam is on. */
function withoutBody(element: HTMLElement): HTMLElement {
  element.classList.add("without-body");
  return element;
}

/** Marks what is hidden while a group is chosen. */
function forOne(element: HTMLElement): HTMLElement {
  element.classList.add("for-one");
  return element;
}

function captionOf(frame: Frame, startsByItself: boolean): string {
  if (frame.isOver) return "The session is over.";
  if (frame.caption !== null) return frame.caption;
  return frame.clock === 0 && !startsByItself ? "Press Play." : "";
}
