/** What the therapist sees of the webcam from across the room: themselves as in a mirror, and a large sign. */

import { showMessage } from "../dialogs";
import { h, sentence, svg } from "../dom";
import { type Engine, Refusal } from "../engine";
import type { Framing, Sighting } from "../protocol";
import type { Look, Point } from "./sighting";
import { Webcam } from "./webcam";

/** One tracked frame. */
export type Moment = {
  sighting: Sighting;
  /** The time since the frame before, in milliseconds. */
  passedMs: number;
  /** The player is in view from the head to the hips, at least. */
  isInView: boolean;
  /** What the player should do to be seen whole. It is empty if they are. */
  advice: string;
};

const ADVICE: Record<Framing, string> = {
  "too-dark": "Turn on a light, or uncover the lens.",
  "lens-covered": "Uncover the lens.",
  nobody: "Stand three big steps back.",
  motionless: "Stand back, and wave.",
  "too-close": "Step further back.",
  "head-hidden": "Step back, or tilt the camera up.",
  "feet-hidden": "Your feet are out of view.",
  whole: "",
};
/** The advice changes once it has been wrong for this long, so that it does not flicker. In milliseconds. */
const STEADYING_MS = 400;
/** A longer gap between frames means that the computer was busy, and counts as this. In milliseconds. */
const LONGEST_GAP_MS = 250;
/** The lines of the skeleton, through BlazePose's points: the arms, the two sides with their legs, and the hips. */
const LINES = [
  [15, 13, 11, 12, 14, 16],
  [11, 23, 25, 27],
  [12, 24, 26, 28],
  [23, 24],
];

export class Viewfinder {
  private readonly video = h("video", {
    inert: true,
    playsinline: true,
    disablepictureinpicture: true,
    "aria-hidden": "true",
  });
  private readonly bones = svg("path");
  private readonly overlay = svg("svg", {}, this.bones);
  readonly mirror = h(
    "div",
    { class: "mirror", role: "img", "aria-label": "You, as the webcam sees you" },
    this.video,
    this.overlay,
  );
  private readonly headline = h("b");
  private readonly detail = h("span");
  readonly sign = h("p", { class: "sign", role: "status" }, this.headline, " ", this.detail);

  private webcam: Webcam | undefined;
  private framing: Framing = "nobody";
  /** How long the frames have shown another framing, in milliseconds. */
  private opposedMs = 0;
  private latestMs: number | undefined;

  /** `leave` is called when the webcam has stopped by itself. */
  constructor(
    private readonly engine: Engine,
    private readonly leave: () => void,
  ) {}

  start(see: (moment: Moment) => void): void {
    this.stop();
    this.framing = "nobody";
    this.opposedMs = 0;
    this.latestMs = undefined;
    this.say("Starting the webcam…", "If the browser asks, allow it. No picture is kept or sent.");
    document.addEventListener("visibilitychange", this.leaveIfHidden);
    this.webcam = new Webcam(this.video, {
      see: (look) => see(this.takeIn(look)),
      fail: (error) => this.fail(error),
    });
  }

  stop(): void {
    document.removeEventListener("visibilitychange", this.leaveIfHidden);
    this.webcam?.stop();
    this.webcam = undefined;
    this.bones.removeAttribute("d");
  }

  setInSession(isInSession: boolean): void {
    if (this.webcam) this.webcam.isInSession = isInSession;
  }

  say(headline: string, detail = ""): void {
    // A screen reader would read the sign again even if its text were the same.
    if (this.headline.textContent !== headline) this.headline.textContent = headline;
    if (this.detail.textContent !== detail) this.detail.textContent = detail;
    this.sign.classList.toggle("blank", !headline && !detail);
  }

  /** The camera is never left on behind another tab. */
  private readonly leaveIfHidden = (): void => {
    if (!document.hidden) return;
    this.stop();
    this.leave();
  };

  private fail(error: unknown): void {
    this.stop();
    this.leave();
    if (!(error instanceof Refusal)) throw error;
    void showMessage("The webcam cannot be used", sentence(error.message));
  }

  private takeIn({ sighting, landmarks }: Look): Moment {
    const passedMs = Math.min(Math.max(sighting.time_ms - (this.latestMs ?? sighting.time_ms), 0), LONGEST_GAP_MS);
    this.latestMs = sighting.time_ms;
    const framing = this.engine.ask("framing", { sighting });
    this.opposedMs = framing === this.framing ? 0 : this.opposedMs + passedMs;
    if (this.opposedMs >= STEADYING_MS) {
      this.framing = framing;
      this.opposedMs = 0;
    }
    const isInView = this.framing === "whole" || this.framing === "feet-hidden";
    this.mirror.classList.toggle("in-view", isInView);
    this.overlay.setAttribute("viewBox", `0 0 ${this.video.videoWidth} ${this.video.videoHeight}`);
    this.bones.setAttribute("d", landmarks ? skeletonPath(landmarks) : "");
    return { sighting, passedMs, isInView, advice: ADVICE[this.framing] };
  }
}

function skeletonPath(landmarks: Point[]): string {
  const path = (line: number[]): string => `M${line.map((at) => landmarks[at]?.join(" ")).join("L")}`;
  return LINES.map(path).join("");
}
