import { hasCode, StonecutterError } from "../error.js";
import { Code } from "../messages.js";
import { checkTimeout, Limit } from "./limit.js";
import { notify } from "./notify.js";
import type { CallOptions } from "./service.js";

export interface RetryOptions {
  /** For a whole call, with its retries and a renewal. 15 s by default, and may be Infinity. */
  timeoutMs?: number;
  /** Is told why calls are being retried, and then, with nothing, that none is. */
  onTrouble?(error: StonecutterError | undefined): void;
}

const firstPause = 50;
const longestPause = 2_000;

export const isWorthRetrying = (error: unknown): error is StonecutterError =>
  error instanceof StonecutterError &&
  (error.retryDelayMs !== undefined || hasCode(error, Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED));

/** The pause after so many failures in a row, from 1, of which `error` is the last. */
export function pauseAfter(failures: number, error?: StonecutterError): number {
  const ceiling = Math.min(firstPause * 2 ** (failures - 1), longestPause);
  // Jitter keeps clients that failed together from coming back together.
  return (error?.retryDelayMs ?? 0) + ceiling * (0.5 + Math.random() / 2);
}

/** Repeats calls until they are answered or refused. Every method of the server is safe to. */
export class Retrier {
  private readonly timeout: number;
  private readonly troubles = new Map<object, StonecutterError>();

  constructor(private readonly options: RetryOptions) {
    this.timeout = checkTimeout("timeoutMs", options.timeoutMs ?? 15_000);
  }

  /** Runs a whole call within its deadline and its signals. */
  async within<T>(
    { timeoutMs = this.timeout, signal }: CallOptions,
    work: (limit: Limit) => Promise<T>,
    scope?: AbortSignal,
  ): Promise<T> {
    return new Limit(checkTimeout("timeoutMs", timeoutMs), signal, scope).run(work);
  }

  /** A whole call that is nothing but its attempts. */
  call<T>(options: CallOptions, attempt: (limit: Limit) => Promise<T>, scope?: AbortSignal) {
    return this.within(options, (limit) => this.retry(limit, () => attempt(limit)), scope);
  }

  async retry<T>(limit: Limit, attempt: () => Promise<T>): Promise<T> {
    const call = {};
    try {
      for (let failures = 1; ; ++failures) {
        try {
          return await attempt();
        } catch (error) {
          if (!isWorthRetrying(error) || limit.signal.aborted) throw error;
          const pause = pauseAfter(failures, error);
          // This says more than the missed deadline would.
          if (pause >= limit.millisecondsLeft) throw error;
          this.troubles.set(call, error);
          this.report();
          await limit.sleep(pause);
        }
      }
    } finally {
      if (this.troubles.delete(call)) this.report();
    }
  }

  private report(): void {
    const [first] = this.troubles.values();
    notify(this.options.onTrouble, first);
  }
}
