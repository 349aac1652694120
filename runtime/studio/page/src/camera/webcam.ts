/** The laptop's camera, and the tracker that looks at its newest frame. Frames are skipped, never queued. */

import { Refusal } from "../engine";
import { Tracker } from "../tracker";
import { type Look, look, MOST_PIXELS } from "./sighting";

export type WebcamListener = {
  see(look: Look): void;
  /** The webcam has stopped by itself. */
  fail(error: unknown): void;
};

const REFUSED =
  "the browser may not use the camera. Allow it with the icon beside the address, and try again. " +
  "If there is no icon, allow the browser in the computer's privacy settings";
const MISSING = "no camera was found. Plug one in, or turn on the laptop's own, and try again";
const BUSY = "the camera would not start. Close any other program that uses it, such as a video call, and try again";
const UNPLUGGED = "the camera was unplugged or turned off. Connect it, and try again";
/** What to say for each name that a browser gives to its failure to open a camera. */
const PROBLEMS: Record<string, string> = {
  NotAllowedError: REFUSED,
  SecurityError: REFUSED,
  NotFoundError: MISSING,
  NotReadableError: BUSY,
  AbortError: BUSY,
};

/** It is started once, and once it has stopped it stays so. */
export class Webcam {
  /** In a session, the tracker waits for a player who has left, and nobody takes their place. */
  isInSession = false;
  private stream: MediaStream | undefined;
  private tracker: Tracker | undefined;
  /** When the newest frame was captured, until the tracker has been given it. */
  private untrackedMs: number | undefined;
  private isTracking = false;
  private isStopped = false;

  constructor(
    private readonly video: HTMLVideoElement,
    private readonly listener: WebcamListener,
  ) {
    this.start().catch((error: unknown) => this.fail(error));
  }

  /** Lets go of the camera, and ends the tracker, in whose memory the last picture lies. */
  stop(): void {
    this.isStopped = true;
    this.stream?.getTracks().forEach((track) => track.stop());
    if (this.video.srcObject === this.stream) this.video.srcObject = null;
    this.tracker?.stop();
  }

  /** The therapist can stop during either wait, and whatever arrives after that is let go at once. */
  private async start(): Promise<void> {
    this.stream = await openCamera();
    if (this.isStopped) return this.stop();
    for (const track of this.stream.getTracks()) track.onended = () => this.fail(new Refusal(UNPLUGGED));
    this.video.srcObject = this.stream;
    await this.video.play();
    this.tracker = await Tracker.start();
    if (this.isStopped) return this.stop();
    this.awaitFrame(this.tracker);
  }

  private awaitFrame(tracker: Tracker): void {
    this.video.requestVideoFrameCallback((_, { captureTime, presentationTime }) => {
      if (this.isStopped) return;
      this.awaitFrame(tracker);
      this.untrackedMs = captureTime ?? presentationTime;
      if (!this.isTracking) this.trackNewest(tracker).catch((error: unknown) => this.fail(error));
    });
  }

  private async trackNewest(tracker: Tracker): Promise<void> {
    this.isTracking = true;
    while (this.untrackedMs !== undefined) {
      const capturedMs = this.untrackedMs;
      this.untrackedMs = undefined;
      const seen = await look(this.video, tracker, capturedMs, this.isInSession);
      if (this.isStopped) return;
      this.listener.see(seen);
    }
    this.isTracking = false;
  }

  private fail(error: unknown): void {
    if (this.isStopped) return;
    this.stop();
    this.listener.fail(error);
  }
}

async function openCamera(): Promise<MediaStream> {
  // A browser gives no camera to a page that came from a server without HTTPS.
  if (!isSecureContext) throw new Refusal("this address may not use a camera. Save the studio, and open it as a file");
  try {
    // If a height were asked for too, the browser could crop the feet off.
    return await navigator.mediaDevices.getUserMedia({ video: { width: MOST_PIXELS, frameRate: 30 } });
  } catch (error) {
    const problem = error instanceof DOMException && PROBLEMS[error.name];
    throw problem ? new Refusal(problem) : error;
  }
}
