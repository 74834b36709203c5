import { create } from "@bufbuild/protobuf";
import { encode } from "../calls/encode.js";
import { messageOf } from "../error.js";
import {
  type Cuts,
  type Level,
  type Move,
  MoveSchema,
  type Outcome,
  OutcomeSchema,
} from "../messages.js";
import { judgeShot, type ShotVerdict, takeShotTurn } from "./birds.js";
import { RulesError, type TakeTurn } from "./module.js";
import { type CutsVerdict, judgeCuts, takeCutsTurn } from "./shapes.js";

/** How a try is to be judged. A game heeds what applies to it. */
export interface Judging {
  /** As in the player's progress. */
  assist: boolean;
  /** Holds a try to the budget of steps that a run allows. */
  budgeted: boolean;
}

const shotOutcome = ({ won, hits, played }: ShotVerdict): Outcome =>
  create(OutcomeSchema, { won, hits, played: { kind: { case: "shot", value: played } } });

function cutsOutcome(cuts: Cuts, { won, perfect, difference, piece }: CutsVerdict): Outcome {
  const played = { kind: { case: "cuts" as const, value: { ...cuts, scale: cuts.scale || 1000 } } };
  return create(OutcomeSchema, { won, perfect, difference, piece, played });
}

export const noTry = () => new RulesError("move", "is not a try at this level's game");
const noRules = () => new RulesError("level", "is not of a built-in game");

/** The outcome that the server gives a try, but for the points. Throws a RulesError if it would refuse it. */
export function judge({ puzzle }: Level, move: Move, judging: Partial<Judging> = {}): Outcome {
  try {
    // WebAssembly would round a fraction, which no call can carry.
    encode(MoveSchema, move);
  } catch (error) {
    throw new RulesError("move", messageOf(error));
  }
  const { kind } = move;
  if (puzzle.case === "birds") {
    if (kind.case !== "shot") throw noTry();
    return shotOutcome(judgeShot(puzzle.value.birds, kind.value, judging.assist ?? false));
  }
  if (puzzle.case !== "shapes") throw noRules();
  if (kind.case !== "cuts") throw noTry();
  const verdict = judgeCuts(puzzle.value, kind.value);
  if (judging.budgeted && !verdict.withinBudget)
    throw new RulesError("cuts", "are more than par + 2");
  return cutsOutcome(kind.value, verdict);
}

/** The same, as a turn of a run. It is taken even if the move is no try, and then gives nothing. */
export function judgeTurn(turn: TakeTurn, { puzzle }: Level, move?: Move): Outcome | undefined {
  if (puzzle.case === "birds") {
    const shot = move?.kind.case === "shot" ? move.kind.value : undefined;
    const verdict = takeShotTurn(turn, puzzle.value.birds, shot);
    return shot && shotOutcome(verdict);
  }
  if (puzzle.case !== "shapes") throw noRules();
  const cuts = move?.kind.case === "cuts" ? move.kind.value : undefined;
  const verdict = takeCutsTurn(turn, puzzle.value, cuts);
  return cuts && cutsOutcome(cuts, verdict);
}
