/** Counts down while the player is in view, and starts again if they go out of it. */

import type { Moment, Viewfinder } from "./viewfinder";

const LENGTH_MS = 3000;

export class Countdown {
  private leftMs = LENGTH_MS;

  constructor(
    private readonly viewfinder: Viewfinder,
    private readonly label: string,
  ) {}

  get isOver(): boolean {
    return this.leftMs <= 0;
  }

  see({ isInView, passedMs, advice }: Moment): void {
    this.leftMs = isInView ? this.leftMs - passedMs : LENGTH_MS;
    if (!isInView) this.viewfinder.say(advice);
    else if (!this.isOver) this.viewfinder.say(`${this.label} ${Math.ceil(this.leftMs / 1000)}`, advice);
  }

  skip(): void {
    this.leftMs = 0;
  }
}
