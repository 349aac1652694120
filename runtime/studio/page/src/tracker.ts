/** The wall's own tracker, which finds the player in the webcam's pictures. It runs in a worker. */

import { Refusal } from "./engine";
import { loadTrackerFile, unfitFile } from "./tracker/file";
import type { Job, Reply, Start } from "./tracker/worker";

/** What the tracker saw in one picture. */
export type Sight = {
  /** The player, as the engine's `Person`, or null. */
  player: unknown;
  /** While there is no player, a figure that has not yet moved, and so may be a poster. Otherwise null. */
  motionless: unknown;
  /** BlazePose's 33 points of whichever of those was seen, in the picture's pixels. */
  landmarks: [number, number][] | null;
  /** Why nobody could be seen, if the picture is to blame. */
  trouble: "too-dark" | "lens-covered" | null;
};

const STOPPED: Reply = { Err: "it has stopped" };

export class Tracker {
  private readonly worker = new Worker(URL.createObjectURL(new Blob([TRACKER_WORKER], { type: "text/javascript" })));
  /** Those who wait for the worker's replies, in the order in which they asked. */
  private readonly waiting: ((reply: Reply) => void)[] = [];
  private isStopped = false;

  private constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.shift()?.(data);
    this.worker.onerror = () => this.stop();
  }

  /** Loads the file beside the page. If that fails, the `Refusal` says what to do, and this may be tried again. */
  static async start(): Promise<Tracker> {
    const file = await loadTrackerFile();
    const tracker = new Tracker();
    try {
      const outcome = (await tracker.ask({ kind: "start", file, hash: TRACKER_HASH })) as Start;
      if (outcome === "unfit-file") throw unfitFile();
      if (outcome === "unfit-browser") {
        throw new Refusal("This browser cannot run the tracker. Open the studio in a current Chrome, Edge or Firefox.");
      }
    } catch (error) {
      tracker.stop();
      throw error;
    }
    return tracker;
  }

  /**
   * Follows the player into `picture`, which is not mirrored and was captured at `timeMs`. The picture is used up.
   * During a session, a player who has left is waited for, and nobody takes their place.
   */
  track(picture: ImageBitmap, timeMs: number, inSession: boolean): Promise<Sight> {
    return this.ask({ kind: "track", picture, timeMs, inSession }, [picture]) as Promise<Sight>;
  }

  /** Ends the worker, and with it every picture in its memory. Whatever is still to be answered is refused. */
  stop(): void {
    this.isStopped = true;
    this.worker.terminate();
    for (const settle of this.waiting.splice(0)) settle(STOPPED);
  }

  private async ask(job: Job, transfer: Transferable[] = []): Promise<unknown> {
    this.worker.postMessage(job, transfer);
    const reply = this.isStopped ? STOPPED : await new Promise<Reply>((settle) => this.waiting.push(settle));
    if ("Err" in reply) throw new Refusal(`The tracker failed: ${reply.Err}. Switch the webcam off and on again.`);
    return reply.Ok;
  }
}
