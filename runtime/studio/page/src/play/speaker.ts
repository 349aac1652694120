/** The browser's voice, and the game's own sounds. */

import type { Sound } from "../protocol";

/** The notes of a chime, and of the tune that stands in for the wall's, in hertz. */
const CHIME = [659, 880];
const TUNE = [392, 494, 587, 494, 440, 523, 659, 523];
const BEAT_MS = 260;

export class Speaker {
  private line: SpeechSynthesisUtterance | HTMLAudioElement | undefined;
  private music: HTMLAudioElement | number | undefined;
  private sounds: HTMLAudioElement[] = [];
  private context: AudioContext | undefined;

  constructor(private readonly urlOf: (file: string) => string) {}

  get isSpeaking(): boolean {
    return this.line !== undefined;
  }

  play(sound: Sound, language: string): void {
    if (sound.kind === "say") this.say(sound.text, sound.file, language);
    else if (sound.kind === "stop-speaking") this.hush();
    else if (sound.kind === "chime") CHIME.forEach((pitch, at) => this.note(pitch, at * 0.12));
    else if (sound.kind === "effect" && sound.file)
      this.sounds = [...this.sounds.filter((it) => !it.ended), this.start(sound.file)];
    else if (sound.kind === "stop-music") this.stopMusic();
    else if (sound.kind === "music") {
      this.stopMusic();
      let beat = 0;
      this.music = sound.file
        ? Object.assign(this.start(sound.file), { loop: true, volume: 0.5 })
        : window.setInterval(() => this.note(TUNE[beat++ % TUNE.length] ?? 0, 0), BEAT_MS);
    }
  }

  stop(): void {
    this.hush();
    this.stopMusic();
    this.sounds.splice(0).forEach((sound) => sound.pause());
  }

  private say(text: string, file: string | null, language: string): void {
    this.hush();
    // A voice that is not on this computer would send the line over the network.
    const voices = window.speechSynthesis?.getVoices().filter((it) => it.localService) ?? [];
    const voice = voices.find((it) => it.lang.startsWith(language.slice(0, 2))) ?? voices[0];
    if (!file && !voice) return;
    const line = file ? this.start(file) : Object.assign(new SpeechSynthesisUtterance(text), { voice, pitch: 1.3 });
    for (const ending of ["end", "ended", "error"])
      line.addEventListener(ending, () => this.line === line && (this.line = undefined));
    this.line = line;
    if (!(line instanceof HTMLAudioElement)) speechSynthesis.speak(line);
  }

  private hush(): void {
    if (this.line instanceof HTMLAudioElement) this.line.pause();
    else if (this.line) speechSynthesis.cancel();
    this.line = undefined;
  }

  private stopMusic(): void {
    if (typeof this.music === "number") clearInterval(this.music);
    else this.music?.pause();
  }

  private start(file: string): HTMLAudioElement {
    const audio = new Audio(this.urlOf(file));
    // The list of files says which ones this browser cannot read.
    audio.play().catch(() => audio.dispatchEvent(new Event("ended")));
    return audio;
  }

  private note(frequency: number, after: number): void {
    const context = (this.context ??= new AudioContext());
    const [tone, gain, at] = [
      new OscillatorNode(context, { frequency }),
      new GainNode(context),
      context.currentTime + after,
    ];
    gain.gain.setValueAtTime(0.08, at).exponentialRampToValueAtTime(0.001, at + 0.4);
    tone.connect(gain).connect(context.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  }
}
