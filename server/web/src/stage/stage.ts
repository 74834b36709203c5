import type { Move } from "stonecutter/v1/move_pb";
import type { Cuts } from "../games/shapes/rules";
import type { Judging } from "../rules/judge";

/** One level of one game, on screen. */
export interface Stage {
  readonly element: HTMLElement;
  /** Lets the player make one try, from the start or from cuts that they had already made. */
  open(turn: Turn): void;
  /** Takes no more input. */
  close(): void;
  /** Shows a try as it was judged, at `speed()` times its natural pace. */
  playBack(move: Move, speed?: () => number): Promise<void>;
}

export interface Turn extends Judging {
  /** Shows a newcomer what to do. */
  hints: boolean;
  /** In a run a cut is final, so there is no undo and starting over is a miss. */
  final: boolean;
  /** Whether tries are limited. */
  missCosts?: boolean;
  /** Cuts that were made before a reload, and where to keep new ones. */
  cuts?: Cuts;
  onCuts?(cuts: Cuts): void;
  /** The try is made. `shown` settles when the player has seen it play out. */
  onTry(move: Move, shown: Promise<void>): void;
}
