import type { Game as GameId, Level } from "stonecutter/v1/level_pb";
import type { Move, Outcome } from "stonecutter/v1/move_pb";
import type { Judging } from "../rules/judging";
import type { TakeTurn } from "../rules/run";
import type { Stage } from "../stage/stage";
import type { LevelEditor } from "./level_editor";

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
  /** The editor calls `changed` after every edit. */
  createEditor?(changed: () => void, scope: AbortSignal): LevelEditor;
}

/** One level, as its game reads it. */
export interface Puzzle {
  createStage(scope: AbortSignal): Stage;
  /** The server's outcome but for the points, or nothing if the move is no try at this game.
   * Throws a RulesError if the rules refuse the try. */
  judge(move: Move, judging: Judging): Outcome | undefined;
  /** The same, as a turn of a run. The turn is taken even if the move is no try. */
  playTurn(turn: TakeTurn, move?: Move): Outcome | undefined;
  /** A few words on a win or a miss. */
  describe(outcome: Outcome): string;
  /** Shown to an operator beside the level's rating. */
  readonly stats?: [label: string, value: string][];
}
