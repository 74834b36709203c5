import type { Limit } from "./limit.js";

/** Runs jobs one at a time, in order. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  /** A job whose limit is reached while it waits is never begun. */
  run<T>(job: () => Promise<T>, limit?: Limit): Promise<T> {
    const turn = this.last;
    const result = (limit?.wait(turn) ?? turn).then(job);
    this.last = Promise.allSettled([turn, result]).then(() => {});
    return result;
  }
}
