/** Playing in front of the webcam: the start once the player is in view, and what they need to read from afar. */

import { Countdown } from "../camera/countdown";
import { type Moment, Viewfinder } from "../camera/viewfinder";
import { h, refill } from "../dom";
import type { Engine } from "../engine";
import type { Frame } from "../protocol";

/** What the webcam does to play. */
export type Playing = {
  /** The count-down is over. */
  start(): void;
  /** The engine has a new frame to step on. */
  step(): void;
  /** The webcam has stopped by itself. */
  leave(): void;
};

/** The engine takes no longer lag than this, in milliseconds. */
const LONGEST_LAG_MS = 65_535;

export class BodyPlay {
  /** This stands beside the stage. */
  readonly dom: HTMLElement;
  /** This lies over the stage. */
  readonly sign: HTMLElement;
  private readonly viewfinder: Viewfinder;
  private readonly counts = h("div", { class: "counts" });
  /** It is undefined while the webcam is off. */
  private countdown: Countdown | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly playing: Playing,
  ) {
    this.viewfinder = new Viewfinder(engine, () => playing.leave());
    this.sign = this.viewfinder.sign;
    this.dom = h("div", { class: "beside" }, this.viewfinder.mirror, this.counts);
  }

  get isOn(): boolean {
    return this.countdown !== undefined;
  }

  start(): void {
    this.countDownAgain();
    this.viewfinder.start((moment) => this.see(moment));
  }

  stop(): void {
    this.viewfinder.stop();
    this.countdown = undefined;
  }

  countDownAgain(): void {
    this.countdown = new Countdown(this.viewfinder, "Starting in");
  }

  skipCountdown(): void {
    this.countdown?.skip();
  }

  show({ repetitions, isInSession }: Frame): void {
    this.viewfinder.setInSession(isInSession);
    const count = ([name, times]: [string, number]): Node =>
      h("p", {}, h("b", {}, `${times}`), " ", name.replaceAll("-", " "));
    refill(this.counts, repetitions, () => repetitions.map(count));
  }

  private see(moment: Moment): void {
    const { sighting, isInView, advice } = moment;
    const lagMs = Math.round(performance.now() - sighting.time_ms);
    this.engine.ask("sense", { sighting, lag_ms: Math.min(Math.max(lagMs, 0), LONGEST_LAG_MS) });
    if (this.countdown?.isOver === false) {
      this.countdown.see(moment);
      if (this.countdown.isOver) this.playing.start();
      return;
    }
    if (isInView) this.viewfinder.say("", advice);
    else this.viewfinder.say(advice);
    this.playing.step();
  }
}
