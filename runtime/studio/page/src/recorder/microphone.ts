/** Records with the computer's microphone. It is held only while a take lasts. */

import { type Bytes, Refusal } from "../engine";

/** The engine expects a take at this rate. */
const SAMPLE_RATE = 22_050;
/** The level meter spans this many decibels below full scale. */
const METER_DECIBELS = 60;
/** A browser's automatic gain raises the noise between words, and there is no echo to cancel. */
const CONSTRAINTS = { channelCount: 1, noiseSuppression: true, autoGainControl: false, echoCancellation: false };

const REFUSALS: Record<string, string> = {
  NotAllowedError:
    "the studio is not allowed to use the microphone. Allow it with the icon beside the page's address, and in " +
    "your computer's privacy settings. Then press Record again",
  NotFoundError: "this computer has no microphone. Plug one in, and press Record again",
};
const NOT_STARTED = "the microphone would not start. Close any other program that uses it, and press Record again";
const UNSUPPORTED = "this browser offers the page no microphone. Open the studio's file in Chrome, Edge or Firefox";

export class Microphone {
  /** What was heard, as one channel of 32-bit floats. It comes after `stop`, or when the microphone is unplugged. */
  readonly heard: Promise<Bytes>;
  private readonly recorder: MediaRecorder;
  private readonly context = new AudioContext();
  private readonly analyser = new AnalyserNode(this.context);
  private readonly startedAt = performance.now();

  private constructor(private readonly stream: MediaStream) {
    this.context.createMediaStreamSource(stream).connect(this.analyser);
    this.recorder = new MediaRecorder(stream, { audioBitsPerSecond: 128_000 });
    const recorded = new Promise<Blob>((resolve) => {
      this.recorder.addEventListener("dataavailable", ({ data }) => resolve(data));
    });
    this.heard = recorded.finally(() => this.stop()).then(samplesOf);
    this.recorder.start();
  }

  /** Asks for the microphone, and starts to record. */
  static async open(): Promise<Microphone> {
    if (!navigator.mediaDevices) throw new Refusal(UNSUPPORTED);
    const stream = await navigator.mediaDevices.getUserMedia({ audio: CONSTRAINTS }).catch((error: Error) => {
      throw new Refusal(REFUSALS[error.name] ?? NOT_STARTED);
    });
    return new Microphone(stream);
  }

  get seconds(): number {
    return (performance.now() - this.startedAt) / 1000;
  }

  /** How loud it is now, from 0 to 1. */
  get level(): number {
    const samples = new Float32Array(this.analyser.fftSize);
    this.analyser.getFloatTimeDomainData(samples);
    const peak = Math.max(...samples.map(Math.abs));
    return Math.max(0, 1 + (20 * Math.log10(peak)) / METER_DECIBELS);
  }

  stop(): void {
    if (!this.stream.getTracks().length) return;
    this.recorder.stop();
    for (const track of this.stream.getTracks()) {
      track.stop();
      this.stream.removeTrack(track);
    }
    void this.context.close();
  }
}

/** Each browser records in a format of its own, which it can decode. */
async function samplesOf(recorded: Blob): Promise<Bytes> {
  const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE);
  try {
    const sound = await decoder.decodeAudioData(await recorded.arrayBuffer());
    return new Uint8Array(sound.getChannelData(0).slice().buffer);
  } catch {
    // A take that was stopped at once has nothing to decode.
    return new Uint8Array();
  }
}
