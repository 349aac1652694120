/** Has the tracker look at what a video element shows. */

import type { Sighting } from "../protocol";
import type { Tracker } from "../tracker";

export type Point = [x: number, y: number];

/** What the tracker made of a picture. The picture itself is gone. */
export type Look = {
  sighting: Sighting;
  /** BlazePose's 33 points, in the video's own pixels. */
  landmarks: Point[] | null;
};

/** The tracker gains nothing from a picture with a longer side than this. */
export const MOST_PIXELS = 640;

export async function look(
  video: HTMLVideoElement,
  tracker: Tracker,
  timeMs: number,
  isInSession: boolean,
): Promise<Look> {
  const scale = Math.min(MOST_PIXELS / Math.max(video.videoWidth, video.videoHeight), 1);
  const picture = await createImageBitmap(video, {
    resizeWidth: Math.round(video.videoWidth * scale),
    resizeHeight: Math.round(video.videoHeight * scale),
    resizeQuality: "medium",
  });
  const { player, motionless, trouble, landmarks } = await tracker.track(picture, timeMs, isInSession);
  return {
    sighting: { time_ms: Math.round(timeMs), player, motionless, trouble },
    landmarks: landmarks?.map(([x, y]) => [x / scale, y / scale]) ?? null,
  };
}
