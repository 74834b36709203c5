import { Retrier } from "./calls/retry.js";
import { type Calls, callsOf } from "./calls/service.js";
import { type ConnectionOptions, Wire } from "./calls/wire.js";
import { AdminService } from "./messages.js";

export interface AdminOptions extends ConnectionOptions {
  /** The admin token. */
  token: string;
  /** Ends every call. */
  signal?: AbortSignal;
}

export type AdminApi = Calls<typeof AdminService>;

// Solving and importing levels take far longer than any call of a player's.
const slowest = 120_000;

/** The operators' methods, with a Client's retries and errors. Both timeouts default to 120 s. */
export function adminApi(options: AdminOptions): AdminApi {
  const { token, signal, timeoutMs = slowest, attemptTimeoutMs = slowest } = options;
  const retrier = new Retrier({ ...options, timeoutMs });
  const wire = new Wire({ ...options, attemptTimeoutMs });
  return callsOf(AdminService, { retrier, wire, token }, signal);
}
