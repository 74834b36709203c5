import type { Game as GameId, Level, Outcome } from "@stonecutter/client/messages";
import type { Solver } from "../answers/solver";
import type { Coaching, Stage } from "../stage/stage";
import type { Edits, LevelEditor } from "./level_editor";

/** All that the rest of the page knows of a game. */
export interface Game {
  readonly id: GameId;
  /** As in addresses and the names of boards. */
  readonly name: string;
  readonly title: string;
  /** A sentence for the home page. */
  readonly summary: string;
  /** Nothing if the level is another game's. */
  puzzleOf(level: Level): Puzzle | undefined;
  /** A picture for the home page. */
  createPreview?(scope: AbortSignal): HTMLElement;
  /** Two or three tiny levels that teach a newcomer the game. */
  createLesson?(): LessonStep[];
  createEditor?(edits: Edits, scope: AbortSignal): LevelEditor;
}

/** One level, as its game reads it. */
export interface Puzzle {
  createStage(scope: AbortSignal): Stage;
  /** A few words on a win or a miss. */
  describe(outcome: Outcome): string;
  /** One plain sentence on why a try was lost or scored less. Empty if there is nothing to say. */
  explain(outcome: Outcome): string;
  /** For finding an answer in the browser. */
  readonly solver?: Solver;
  /** Shown to an operator beside the level's rating. */
  readonly stats?: [label: string, value: string][];
}

export interface LessonStep extends Coaching {
  readonly level: Level;
}
