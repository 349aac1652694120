/** Makes a posture or a movement in front of the webcam, and judges the therapist's own copy of one. */

import { Countdown } from "../camera/countdown";
import { type Moment, Viewfinder } from "../camera/viewfinder";
import { dialog, pick } from "../dialogs";
import { h } from "../dom";
import type { Engine } from "../engine";
import type { Sighting, Sketch, TryoutVerdict, Wanted } from "../protocol";
import { Animation } from "./animation";
import { sketchFromSightings } from "./clip";
import { Portrait } from "./portrait";

const TAKES: Record<Wanted, { lengthMs: number; command: string }> = {
  hold: { lengthMs: 3000, command: "Hold it still!" },
  movement: { lengthMs: 8000, command: "Do it, again and again!" },
};
const PRAISE = ["", "≈ Near enough", "✓ Correct"];

/** Takes the therapist from the count-down to choosing a stretch. It gives undefined if they cancel. */
export async function sketchFromWebcam(engine: Engine): Promise<Sketch | undefined> {
  const wanted = await pick<Wanted>("Make it by doing it", [
    ["A posture", "Stand back from the webcam. After the count-down, hold it for three seconds.", "hold"],
    ["A movement", "Stand back from the webcam. After the count-down, make it three or four times.", "movement"],
  ]);
  if (!wanted) return undefined;
  const sightings = await record(engine, wanted);
  return sightings && sketchFromSightings(engine, sightings, wanted);
}

/** Shows Max doing the sketch, and the judge's verdict on the therapist, until they close it. */
export async function tryWithWebcam(engine: Engine, sketch: Sketch): Promise<void> {
  engine.ask("begin-tryout", { sketch });
  const portrait = new Portrait(engine);
  const animation = new Animation();
  const performance = engine.ask("perform", { sketch });
  const { figure, matters } = engine.ask("posture", { sketch, child: sketch.stance });
  if (performance) animation.perform(performance, (figure) => portrait.show({ figure, is_max: true, glowing: [] }));
  else portrait.show({ figure, is_max: true, glowing: matters });

  const progress = h("progress", { value: 0, "aria-label": "How much has been done" });
  const max = h("div", { class: "doll" }, portrait.dom);
  await inFrontOfWebcam(engine, "Try it with your body", "Done", [progress, max], (viewfinder) => (moment) => {
    const verdict = engine.ask("tryout", { sighting: moment.sighting });
    progress.value = verdict.progress;
    viewfinder.sign.dataset.score = `${verdict.score}`;
    viewfinder.say(...verdictInWords(verdict, moment, performance !== null));
  });
  animation.stop();
}

function record(engine: Engine, wanted: Wanted): Promise<Sighting[] | undefined> {
  const { lengthMs, command } = TAKES[wanted];
  const progress = h("progress", { value: 0, max: lengthMs, "aria-label": "How much has been recorded" });
  const sightings: Sighting[] = [];
  let takenMs = 0;
  return inFrontOfWebcam<Sighting[]>(engine, "Make it by doing it", "Cancel", [progress], (viewfinder, finish) => {
    const countdown = new Countdown(viewfinder, "Get ready…");
    return (moment) => {
      if (!countdown.isOver) return countdown.see(moment);
      // The take waits for somebody who has gone out of view.
      if (!moment.isInView) return viewfinder.say(moment.advice);
      viewfinder.say(command, moment.advice);
      takenMs += moment.passedMs;
      progress.value = takenMs;
      sightings.push({ ...moment.sighting, time_ms: takenMs });
      if (takenMs >= lengthMs) finish(sightings);
    };
  });
}

/** A dialog that has the webcam on for as long as it is open. `watcher` makes the function that sees each frame. */
async function inFrontOfWebcam<T>(
  engine: Engine,
  title: string,
  cancelLabel: string,
  [progress, beside]: [HTMLProgressElement, HTMLElement?],
  watcher: (viewfinder: Viewfinder, finish: (result: T) => void) => (moment: Moment) => void,
): Promise<T | undefined> {
  let viewfinder: Viewfinder | undefined;
  const content = (close: (result: T | undefined) => void): Node[] => {
    viewfinder = new Viewfinder(engine, () => close(undefined));
    viewfinder.start(watcher(viewfinder, close));
    const pictures = h("div", { class: "pictures" }, beside, viewfinder.mirror);
    return [h("div", { class: "booth" }, viewfinder.sign, progress, pictures)];
  };
  const result = await dialog<T | undefined>(title, content, cancelLabel);
  viewfinder?.stop();
  return result;
}

function verdictInWords(
  { isInView, score, limb, progress, repetitions }: TryoutVerdict,
  moment: Moment,
  isMovement: boolean,
): [headline: string, detail: string] {
  if (!moment.isInView) return [moment.advice, ""];
  if (!isInView)
    return ["The judge cannot see all that matters.", moment.advice || "Face the camera, or turn a little."];
  const praise = PRAISE[score ?? 0];
  if (isMovement) return [praise || "Do what Max does.", repetitions > 0 ? `Counted: ${repetitions}` : ""];
  const hint = limb && score !== 2 ? `Move your ${limb.replace("-", " ")}.` : "";
  return [praise || (progress > 0 ? "Hold it…" : "Not yet"), hint];
}
