/** The browser's voice, and the game's own sounds. */

import { soundUrlOf } from "../files";
import type { Project } from "../project";
import type { Sound } from "../protocol";
import { noteUrl } from "../tunes";

/** The notes of a chime, and of the tune that stands in for the wall's, in hertz. */
const CHIME = [659, 880];
const TUNE = [392, 494, 587, 494, 440, 523, 659, 523];
const BEAT_MS = 260;

export class Speaker {
  private line: SpeechSynthesisUtterance | HTMLAudioElement | undefined;
  /** This is the game's own music, or the timer that plays `TUNE`. */
  private music: HTMLAudioElement | number | undefined;
  private effects: HTMLAudioElement[] = [];
  private context: AudioContext | undefined;

  constructor(private readonly project: () => Project) {}

  get isSpeaking(): boolean {
    return this.line !== undefined;
  }

  play(sound: Sound, language: string): void {
    switch (sound.kind) {
      case "say":
        this.say(sound.text, sound.file, language);
        break;
      case "stop-speaking":
        this.stopSpeaking();
        break;
      case "chime":
        CHIME.forEach((pitch, at) => this.playNote(pitch, at * 0.12));
        break;
      case "note":
        this.playEffect(noteUrl(sound.pitch, sound.instrument, this.project().engine));
        break;
      case "effect":
        if (sound.file) this.playEffect(soundUrlOf(sound.file, false, this.project()));
        break;
      case "music":
        this.playMusic(sound.file);
        break;
      case "stop-music":
        this.stopMusic();
        break;
    }
  }

  stop(): void {
    this.stopSpeaking();
    this.stopMusic();
    for (const effect of this.effects) effect.pause();
    this.effects = [];
  }

  private playEffect(url: string): void {
    this.effects = this.effects.filter((effect) => !effect.ended);
    this.effects.push(this.playUrl(url));
  }

  private playMusic(file: string | null): void {
    this.stopMusic();
    if (file) {
      const audio = this.playUrl(soundUrlOf(file, true, this.project()));
      audio.loop = true;
      audio.volume = 0.5;
      this.music = audio;
      return;
    }
    let beat = 0;
    this.music = window.setInterval(() => {
      const pitch = TUNE[beat % TUNE.length] ?? 0;
      beat += 1;
      this.playNote(pitch, 0);
    }, BEAT_MS);
  }

  private say(text: string, file: string | null, language: string): void {
    this.stopSpeaking();
    // A voice that is not on this computer would send the line over the network.
    const voices = window.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
    const voice = voices.find((voice) => voice.lang.startsWith(language.slice(0, 2))) ?? voices[0];
    if (!file && !voice) return;
    const line = file
      ? this.playUrl(soundUrlOf(file, false, this.project()))
      : Object.assign(new SpeechSynthesisUtterance(text), { voice, pitch: 1.3 });
    for (const ending of ["end", "ended", "error"]) {
      line.addEventListener(ending, () => {
        if (this.line === line) this.line = undefined;
      });
    }
    this.line = line;
    if (!(line instanceof HTMLAudioElement)) speechSynthesis.speak(line);
  }

  private stopSpeaking(): void {
    if (this.line instanceof HTMLAudioElement) this.line.pause();
    else if (this.line) speechSynthesis.cancel();
    this.line = undefined;
  }

  private stopMusic(): void {
    if (typeof this.music === "number") clearInterval(this.music);
    else this.music?.pause();
  }

  private playUrl(url: string): HTMLAudioElement {
    const audio = new Audio(url);
    // A file that this browser cannot play counts as having ended. The Files panel reports such files.
    audio.play().catch(() => audio.dispatchEvent(new Event("ended")));
    return audio;
  }

  private playNote(frequency: number, delaySeconds: number): void {
    this.context ??= new AudioContext();
    const { context } = this;
    const tone = new OscillatorNode(context, { frequency });
    const gain = new GainNode(context);
    const at = context.currentTime + delaySeconds;
    gain.gain.setValueAtTime(0.08, at).exponentialRampToValueAtTime(0.001, at + 0.4);
    tone.connect(gain).connect(context.destination);
    tone.start(at);
    tone.stop(at + 0.4);
  }
}
