import type { Level } from "stonecutter/v1/level_pb";
import type { Move, Outcome } from "stonecutter/v1/move_pb";
import { puzzleOf } from "../games/lookup";
import type { Judging } from "../rules/judging";
import { RulesError } from "../rules/module";

/** The outcome that the server gives a try, but for the points. */
export function judge(level: Level, move: Move, judging: Judging): Outcome {
  const outcome = puzzleOf(level).judge(move, judging);
  if (!outcome) throw new RulesError("move", "is not a try at this level's game");
  return outcome;
}
