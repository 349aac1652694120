/** The worker that runs the tracker's WebAssembly, which is the crate `studio-tracker`. It replies to jobs in turn. */

import { fromBase64 } from "../packed";
import type { TrackerFile } from "./file";

export type Job =
  | { kind: "start"; file: TrackerFile; hash: string }
  | { kind: "track"; picture: ImageBitmap; timeMs: number; inSession: boolean };
/** Whether the tracker has started. If not, either its file is to blame, or the browser cannot run its code. */
export type Start = "started" | "unfit-file" | "unfit-browser";
/** The result of a job, as Rust writes it. */
export type Reply = { Ok: unknown } | { Err: string };

type Exports = {
  memory: WebAssembly.Memory;
  tracker_buffer(length: number): number;
  tracker_start(detectorLength: number): number;
  tracker_track(width: number, height: number, timeMs: number, inSession: number): number;
};

let tracker: Exports;
let context: OffscreenCanvasRenderingContext2D | null = null;

/** The buffer that the two sides share, made `length` bytes long. */
function buffer(length: number): Uint8Array {
  // WebAssembly returns an address as a signed number, and `>>> 0` makes it unsigned.
  const address = tracker.tracker_buffer(length) >>> 0;
  return new Uint8Array(tracker.memory.buffer, address, length);
}

function readReply(length: number): Reply {
  return JSON.parse(new TextDecoder().decode(buffer(length))) as Reply;
}

/** Damaged text gives no bytes, which then fail their check as any other wrong bytes would. */
function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  try {
    return fromBase64(text);
  } catch {
    return new Uint8Array();
  }
}

async function start(file: TrackerFile, hash: string): Promise<Start> {
  const module = bytesOf(file.module);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", module));
  if (btoa(String.fromCharCode(...digest)) !== hash) return "unfit-file";
  if (!WebAssembly.validate(module)) return "unfit-browser";
  tracker = (await WebAssembly.instantiate(module)).instance.exports as Exports;

  const detector = bytesOf(file.detector);
  const landmarks = bytesOf(file.landmarks);
  const models = buffer(detector.length + landmarks.length);
  models.set(detector);
  models.set(landmarks, detector.length);
  return "Ok" in readReply(tracker.tracker_start(detector.length)) ? "started" : "unfit-file";
}

function pixelsOf(picture: ImageBitmap): ImageData {
  const { width, height } = picture;
  if (context?.canvas.width !== width || context.canvas.height !== height) {
    context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  }
  if (!context) throw new Error("the browser gave no canvas");
  context.drawImage(picture, 0, 0);
  picture.close();
  return context.getImageData(0, 0, width, height);
}

async function run(job: Job): Promise<Reply> {
  switch (job.kind) {
    case "start":
      return { Ok: await start(job.file, job.hash) };
    case "track": {
      const { data, width, height } = pixelsOf(job.picture);
      buffer(data.length).set(data);
      return readReply(tracker.tracker_track(width, height, job.timeMs, Number(job.inSession)));
    }
  }
}

onmessage = async ({ data }: MessageEvent<Job>) => {
  postMessage(await run(data).catch((error: unknown): Reply => ({ Err: String(error) })));
};
