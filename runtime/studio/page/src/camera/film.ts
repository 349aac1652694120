/** Has the tracker watch a video file, frame by frame. */

import { dialog } from "../dialogs";
import { h } from "../dom";
import { Refusal } from "../engine";
import type { Sighting } from "../protocol";
import { Tracker } from "../tracker";
import { look } from "./sighting";

/** Only this much of a video is watched, in milliseconds. */
const LONGEST_MS = 60_000;
const FRAME_MS = 50;

/** Shows how far the tracker has got, and gives what it saw. It gives undefined if the therapist cancels. */
export async function watchFilm(file: File): Promise<Sighting[] | undefined> {
  const video = h("video", { src: URL.createObjectURL(file), preload: "auto" });
  const progress = h("progress", { "aria-label": "How much has been watched" });
  let tracker: Tracker | undefined;
  try {
    await videoEvent(video, "loadeddata", file.name);
    // A browser that knows the sound's coding but not the picture's loads the file all the same.
    if (video.videoWidth === 0) throw unplayable(file.name);
    const started = await Tracker.start();
    tracker = started;
    const outcome = await dialog<Sighting[] | Error>("Watching the video", (close) => {
      watch(video, started, progress, file.name).then(close, close);
      return [h("p", {}, "The studio follows the person through the first minute. No picture is kept."), progress];
    });
    if (outcome instanceof Error) throw outcome;
    return outcome;
  } finally {
    // If the therapist has cancelled, this ends the watching too.
    tracker?.stop();
    URL.revokeObjectURL(video.src);
  }
}

async function watch(
  video: HTMLVideoElement,
  tracker: Tracker,
  progress: HTMLProgressElement,
  name: string,
): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  // A browser may learn a video's length only on reaching its end.
  const lengthMs = (): number => Math.min(video.duration * 1000, LONGEST_MS);
  for (let timeMs = 0; timeMs < lengthMs(); timeMs += FRAME_MS) {
    video.currentTime = timeMs / 1000;
    await videoEvent(video, "seeked", name);
    const { sighting } = await look(video, tracker, timeMs, false);
    sightings.push(sighting);
    progress.value = timeMs / lengthMs();
  }
  return sightings;
}

function videoEvent(video: HTMLVideoElement, event: string, name: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    video.addEventListener(event, resolve, { once: true });
    video.onerror = () => reject(unplayable(name));
  });
}

function unplayable(name: string): Refusal {
  return new Refusal(`this browser cannot play "${name}"; export it as an MP4 with H.264, or use the webcam`);
}
