import { create } from "@bufbuild/protobuf";
import type { Level } from "stonecutter/v1/level_pb";
import { type Move, type Outcome, OutcomeSchema } from "stonecutter/v1/move_pb";
import { judgeShot } from "../games/birds/rules";
import { judgeCuts } from "../games/shapes/rules";
import { RulesError } from "./module";

export interface Judging {
  assist: boolean;
  /** Holds a try to par + 2 cuts, as a run does. */
  budgeted: boolean;
}

/** The outcome that the server gives a shot or cuts, but for the points. */
export function judge({ puzzle }: Level, move: Move, { assist, budgeted }: Judging): Outcome {
  const { kind } = move;
  if (puzzle.case === "birds" && kind.case === "shot") {
    const { won, hits, played } = judgeShot(puzzle.value.birds, kind.value, assist);
    return create(OutcomeSchema, { won, hits, played: { kind: { case: "shot", value: played } } });
  }
  if (puzzle.case === "shapes" && kind.case === "cuts") {
    const { won, perfect, difference, piece, withinBudget } = judgeCuts(puzzle.value, kind.value);
    if (budgeted && !withinBudget) throw new RulesError("cuts", "are more than par + 2");
    const value = { ...kind.value, scale: kind.value.scale || 1000 };
    const played = { kind: { case: "cuts" as const, value } };
    return create(OutcomeSchema, { won, perfect, difference, piece, played });
  }
  throw new RulesError("move", "is not a try at this level's game");
}
