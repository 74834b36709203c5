import type { Move } from "@stonecutter/client/messages";
import type { Judging } from "@stonecutter/client/rules";

/** One level of one game, on screen. */
export interface Stage {
  readonly element: HTMLElement;
  /**
   * Lets the player make one try, from the start or from the part that they had already made. It ends
   * any drag or playback, and may be called on an open stage.
   */
  open(turn: Turn): void;
  /** Takes no more input. */
  close(): void;
  /** Shows a try as it was judged, at `speed()` times its natural pace. */
  playBack(move: Move, speed?: () => number): Promise<void>;
}

export interface Turn extends Judging {
  /** Shows a newcomer what to do. */
  hints: boolean;
  /** In a run each step is final, so there is no undo and starting over is a miss. */
  final: boolean;
  /** Whether tries are limited. */
  missCosts?: boolean;
  /** A miss ends the run. */
  lastTry?: boolean;
  /** Whether a win earns points, as it does not in a race. Unless given, it does if `final`. */
  scored?: boolean;
  /** Shows what a step would do before it is made. That is the puzzle, so never in a run. */
  ghost?: boolean;
  /** Takes the place of the stage's own advice. */
  coaching?: Coaching;
  /** For a try that is made in steps: those made before a reload, and where to keep new ones. */
  partialTry?: Move;
  onPartialTry?(move: Move): void;
  /** The try is made. `shown` settles when the player has seen it play out. */
  onTry(move: Move, shown: Promise<void>): void;
}

export interface Coaching {
  readonly title: string;
  /** A sentence or two on what to do. */
  readonly text: string;
  /** A win, for the hints to point to. */
  readonly answer: Move;
}
