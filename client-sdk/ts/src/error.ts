import type { Code } from "./messages.js";

/** Why a call failed. */
export class StonecutterError extends Error {
  override name = "StonecutterError";
  /** The server's stable name for a refusal, such as STALE_TURN. Empty for any other error. */
  readonly reason: string;
  /** The path of the request's field that is at fault, or empty. */
  readonly field: string;
  /** Set when the same call may succeed after this long. */
  readonly retryDelayMs: number | undefined;

  constructor(
    readonly code: Code,
    message: string,
    more: { reason?: string; field?: string; retryDelayMs?: number; cause?: unknown } = {},
  ) {
    super(message, more);
    this.reason = more.reason ?? "";
    this.field = more.field ?? "";
    this.retryDelayMs = more.retryDelayMs;
  }
}

export const hasCode = (error: unknown, ...codes: Code[]): error is StonecutterError =>
  error instanceof StonecutterError && codes.includes(error.code);

export const hasReason = (error: unknown, reason: string): error is StonecutterError =>
  error instanceof StonecutterError && error.reason === reason;

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : `${error}`;
