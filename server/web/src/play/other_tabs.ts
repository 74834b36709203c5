import { isGuest } from "../connection/storage";
import { type Course, keyOf } from "./course";

/** Tells this browser's other tabs of a move, and hears of theirs, until `scope` ends. */
export function shareMoves(course: Course, scope: AbortSignal, onMove: (turn: number) => void) {
  const channel = isGuest ? undefined : new BroadcastChannel(`stonecutter.moves.${keyOf(course)}`);
  channel?.addEventListener("message", ({ data }) => onMove(data), { signal: scope });
  scope.addEventListener("abort", () => channel?.close());
  return (turn: number) => scope.aborted || channel?.postMessage(turn);
}

/** Calls `listener` when the player comes back, since another device may have played meanwhile. */
export function onReturn(scope: AbortSignal, listener: () => void): void {
  const hear = () => document.hidden || listener();
  document.addEventListener("visibilitychange", hear, { signal: scope });
  for (const type of ["focus", "online"]) addEventListener(type, hear, { signal: scope });
}
