/** A worker for one kind of job. Only the latest job's results are passed on. */

import type { Jobs } from "./worker";

export class BackgroundWorker<K extends keyof Jobs> {
  private worker: Worker | undefined;
  private latestId = 0;

  constructor(
    private readonly kind: K,
    private readonly onResult: (result: Jobs[K]["result"]) => void,
  ) {}

  start(input: Jobs[K]["input"]): void {
    this.worker ??= new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
    this.worker.onmessage = ({ data: [id, result] }: MessageEvent<[number, Jobs[K]["result"]]>) => {
      if (id === this.latestId) this.onResult(result);
    };
    this.latestId += 1;
    this.worker.postMessage({ kind: this.kind, id: this.latestId, input });
  }

  /** Ends the job that is running, and drops whatever it still reports. */
  stop(): void {
    this.latestId += 1;
    this.worker?.postMessage({ kind: "stop", id: this.latestId });
  }

  /** Ends even a job that never pauses, and frees the worker's memory. */
  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
