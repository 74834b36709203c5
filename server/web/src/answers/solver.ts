import type { Move, Outcome } from "@stonecutter/client/messages";

/** How a game speaks to its part of solver.wasm, which is its levels/answer.cc. */
export interface Solver {
  /** The level. */
  readonly words: number[];
  moveFrom(words: number[]): Move;
  /** Whether a win earns all the points, which ends the search. By default any does. */
  isBest?(win: Outcome): boolean;
}

/** What the worker is asked. */
export interface Question {
  game: string;
  words: number[];
}

/** What it says as it goes. */
export type Report =
  { kind: "started" | "finished" | "unloaded" } | { kind: "found"; words: number[] };
