import { Code, ConnectError } from "@connectrpc/connect";
import { type ErrorDetail, ErrorDetailSchema } from "stonecutter/v1/error_pb";

function detailOf(error: unknown): ErrorDetail | undefined {
  return error instanceof ConnectError ? error.findDetails(ErrorDetailSchema)[0] : undefined;
}

/** The server's stable name for a refusal, such as STALE_TURN. Empty for any other error. */
export function reasonOf(error: unknown): string {
  return detailOf(error)?.reason ?? "";
}

/** What is left of the work of a view that has closed. */
export function isCancellation(error: unknown): boolean {
  return ConnectError.from(error).code === Code.Canceled;
}

export function messageOf(error: unknown): string {
  const text = ConnectError.from(error).rawMessage;
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The least milliseconds to wait before the same call, or nothing if that would be no use. */
export function retryDelayOf(error: unknown): number | undefined {
  const detail = detailOf(error);
  if (detail?.retryDelay) {
    return Number(detail.retryDelay.seconds) * 1000 + detail.retryDelay.nanos / 1e6;
  }
  const { code } = ConnectError.from(error);
  const unanswered = !detail && (code === Code.Unknown || code === Code.DeadlineExceeded);
  return unanswered || code === Code.Unavailable ? 0 : undefined;
}
