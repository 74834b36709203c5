import type { StonecutterError } from "@stonecutter/client";
import { fill, h } from "./dom";

/** Says why nothing is happening. */
export const trouble = h("p", { className: "trouble", hidden: true });
trouble.setAttribute("role", "alert");

const causes: Record<string, string> = {
  "": "Connection lost",
  CATALOGUE_EMPTY: "The server has no levels for this yet",
  GAME_UNAVAILABLE: "This game is not available just now",
  SHUTTING_DOWN: "The server is restarting",
  STARTING_UP: "The server is restarting",
};

let retrying: StonecutterError | undefined;
let waits = 0;

function update(): void {
  const text = retrying
    ? `${causes[retrying.reason] ?? "The server is busy"}. Trying again…`
    : waits > 0 && "Waiting for the connection…";
  trouble.hidden = !text;
  if (text !== trouble.textContent) fill(trouble, text);
}

export function showRetrying(error: StonecutterError | undefined): void {
  retrying = error;
  update();
}

/** Until `scope` ends. */
export function showWaiting(scope: AbortSignal): void {
  const count = (change: number) => {
    waits += change;
    update();
  };
  if (scope.aborted) return;
  count(1);
  scope.addEventListener("abort", () => count(-1));
}
