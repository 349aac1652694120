/** Calls a function for each frame of the screen, until it is stopped. */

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

  stop(): void {
    cancelAnimationFrame(this.request);
  }
}
