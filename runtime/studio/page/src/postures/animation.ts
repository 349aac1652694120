/** Calls a function for each frame of the screen, until it is stopped. */

import type { Figure, Performance } from "../protocol";

export class Animation {
  private request = 0;

  /** `draw` is given the seconds since this call. Whatever was running before is stopped. */
  start(draw: (seconds: number) => void): void {
    this.stop();
    const startMs = performance.now();
    const frame = (): void => {
      this.request = requestAnimationFrame(frame);
      draw((performance.now() - startMs) / 1000);
    };
    frame();
  }

  /** Gives `show` each figure of a performance in turn, over and over. */
  perform({ figures, length_s }: Performance, show: (figure: Figure) => void): void {
    this.start((seconds) => {
      const figure = figures[Math.floor(((seconds / length_s) % 1) * figures.length)];
      if (figure) show(figure);
    });
  }

  stop(): void {
    cancelAnimationFrame(this.request);
  }
}
