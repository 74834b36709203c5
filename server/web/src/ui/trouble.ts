import type { StonecutterError } from "@stonecutter/client";
import { fill, h } from "./dom";
import { messageOf } from "./errors";

/** Says why calls are being retried. */
export const trouble = h("p", { className: "trouble", hidden: true });
trouble.setAttribute("role", "alert");

export function showTrouble(error: StonecutterError | undefined): void {
  trouble.hidden = !error;
  fill(trouble, error && `${error.reason ? messageOf(error) : "Connection lost"}. Trying again…`);
}
