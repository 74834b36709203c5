import { StonecutterError } from "../error.js";
import { Code } from "../messages.js";

// A timer of any more fires at once.
const longestTimer = 2 ** 31 - 1;

/** How long some work may go on: until a time is up, or a wider limit or a signal ends it. */
export class Limit {
  private readonly controller = new AbortController();
  private readonly unlink: (() => void)[] = [];
  private readonly deadline: number;
  /** While the work goes on, its reason is a StonecutterError. */
  readonly signal = this.controller.signal;

  constructor(milliseconds: number, ...parents: (Limit | AbortSignal | undefined)[]) {
    const inherited = parents.map((parent) =>
      parent instanceof Limit ? parent.deadline : Infinity,
    );
    this.deadline = Math.min(performance.now() + milliseconds, ...inherited);
    if (milliseconds <= longestTimer) {
      const message = `there was no answer within ${milliseconds} ms`;
      const expire = () =>
        this.controller.abort(new StonecutterError(Code.DEADLINE_EXCEEDED, message));
      const timer = setTimeout(expire, milliseconds);
      this.unlink.push(() => clearTimeout(timer));
    }
    for (const parent of parents) {
      const signal = parent instanceof Limit ? parent.signal : parent;
      if (!signal) continue;
      const cancel = () => this.controller.abort(cancellation(signal.reason));
      if (signal.aborted) cancel();
      signal.addEventListener("abort", cancel);
      this.unlink.push(() => signal.removeEventListener("abort", cancel));
    }
  }

  get millisecondsLeft(): number {
    return this.deadline - performance.now();
  }

  /** Settles as `work` does, or rejects as the limit is reached. The work itself goes on. */
  wait<T>(work: T | Promise<T>): Promise<T> {
    const { signal } = this;
    return new Promise((resolve, reject) => {
      const stop = () => reject(signal.reason);
      if (signal.aborted) stop();
      signal.addEventListener("abort", stop);
      Promise.resolve(work)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", stop));
    });
  }

  async sleep(milliseconds: number): Promise<void> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const time = new Promise((resolve) => {
      timer = setTimeout(resolve, Math.min(milliseconds, longestTimer));
    });
    await this.wait(time).finally(() => clearTimeout(timer));
  }

  /** Stops whatever still runs under the limit, and leaves no timer to keep a process alive. */
  end(): void {
    for (const unlink of this.unlink) unlink();
    this.controller.abort();
  }

  /** Ends the limit after the work. */
  async run<T>(work: (limit: Limit) => Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      this.end();
    }
  }
}

const cancellation = (cause: unknown) =>
  cause instanceof StonecutterError
    ? cause
    : new StonecutterError(Code.CANCELED, "the call was canceled", { cause });

export function checkTimeout(name: string, value: number): number {
  if (value > 0) return value;
  throw new StonecutterError(Code.INVALID_ARGUMENT, `${name} must be more than 0, not ${value}`);
}
