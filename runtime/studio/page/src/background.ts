/** A worker for one kind of job. Only the latest job's results are passed on. */

import type { Jobs } from "./worker";

export class BackgroundWorker<K extends keyof Jobs> {
  private worker: Worker | undefined;
  private number = 0;

  constructor(
    private readonly kind: K,
    private readonly take: (result: Jobs[K][1]) => void,
  ) {}

  start(given: Jobs[K][0]): void {
    this.worker ??= new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
    this.worker.onmessage = ({ data: [number, result] }: MessageEvent<[number, Jobs[K][1]]>) => {
      if (number === this.number) this.take(result);
    };
    this.worker.postMessage({ kind: this.kind, number: (this.number += 1), given });
  }

  ignoreResults(): void {
    this.number += 1;
  }
}
