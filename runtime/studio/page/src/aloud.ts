/** Plays a sound when the therapist asks to hear it. */

import { Refusal } from "./engine";

export async function playAloud(player: HTMLAudioElement, url: string): Promise<void> {
  player.src = url;
  try {
    await player.play();
  } catch (error) {
    // Playing is also refused when another press has overtaken this one.
    if (error instanceof DOMException && error.name === "AbortError") return;
    throw new Refusal("this browser cannot play that. The wall may: it checks each sound of a game");
  }
}
