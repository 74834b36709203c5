import type { ConnectionOptions } from "@stonecutter/client";
import { showRetrying } from "../ui/trouble";
import { patientFetch } from "./fetch";

/** A call is retried for as long as its view is open. */
export const connection: ConnectionOptions = {
  // Relative to the page, so that a proxy may serve both under a prefix.
  baseUrl: new URL(".", location.href),
  timeoutMs: Infinity,
  onTrouble: showRetrying,
  // An operator's call may have levels to solve.
  fetch: patientFetch(
    FOR_OPERATORS ? { tellAfter: 5_000 } : { tellAfter: 1_200, retryAfter: 5_000 },
  ),
};
