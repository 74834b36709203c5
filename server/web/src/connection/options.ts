import type { ConnectionOptions } from "@stonecutter/client";
import { showTrouble } from "../ui/trouble";

/** A call is retried for as long as its view is open. */
export const connection: ConnectionOptions = {
  // Relative to the page, so that a proxy may serve both under a prefix.
  baseUrl: new URL(".", location.href),
  timeoutMs: Infinity,
  onTrouble: showTrouble,
};
