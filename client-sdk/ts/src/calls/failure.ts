import { ConnectError } from "@connectrpc/connect";
import { StonecutterError } from "../error.js";
import { Code, ErrorDetailSchema } from "../messages.js";

/** How far an attempt came. */
export interface Exchange {
  sent: boolean;
  reply?: Response;
}

/** For a reply that is not the server's own, such as a proxy's. */
function codeOfStatus(status: number): Code {
  if (status === 401) return Code.UNAUTHENTICATED;
  if (status === 403) return Code.PERMISSION_DENIED;
  if (status === 404) return Code.UNIMPLEMENTED;
  const passing =
    status >= 500 ? status !== 501 && status !== 505 : [408, 425, 429].includes(status);
  return passing ? Code.UNAVAILABLE : Code.UNKNOWN;
}

function retryAfter({ headers }: Response): number | undefined {
  const seconds = headers.get("retry-after") ?? "";
  return /^\d+$/.test(seconds) ? 1000 * Number(seconds) : undefined;
}

/** Tells the server's refusal from a request that was never sent, a proxy's reply and silence. */
export function failureOf(cause: unknown, { sent, reply }: Exchange): StonecutterError {
  const error = ConnectError.from(cause);
  const [detail] = error.findDetails(ErrorDetailSchema);
  if (detail) {
    const { reason, field, retryDelay } = detail;
    const retryDelayMs = retryDelay && Number(retryDelay.seconds) * 1000 + retryDelay.nanos / 1e6;
    const code: number = error.code;
    return new StonecutterError(code, error.rawMessage, { reason, field, retryDelayMs });
  }
  if (!sent) return new StonecutterError(Code.INVALID_ARGUMENT, error.rawMessage, { cause });
  if (reply && !reply.ok) {
    const code = codeOfStatus(reply.status);
    const retryDelayMs = code === Code.UNAVAILABLE ? retryAfter(reply) : undefined;
    const message = `an unexpected reply with HTTP status ${reply.status}`;
    return new StonecutterError(code, message, { retryDelayMs, cause });
  }
  // A reply that breaks off, or a captive portal's page, is as good as none.
  const problem = reply ? "the reply could not be read" : "the server could not be reached";
  return new StonecutterError(Code.UNAVAILABLE, `${problem}: ${error.rawMessage}`, { cause });
}
