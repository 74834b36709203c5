import "./styles.css";
import { create } from "@bufbuild/protobuf";
import { Game as GameId, type ShapesLevel } from "stonecutter/v1/level_pb";
import { type Cuts, type Outcome, OutcomeSchema } from "stonecutter/v1/move_pb";
import { RulesError } from "../../rules/module";
import type { Game, Puzzle } from "../game";
import { ShapesEditor } from "./editor";
import { createPreview } from "./preview";
import { type CutsVerdict, judgeCuts, takeCutsTurn } from "./rules";
import { ShapesStage } from "./stage";
import { describe } from "./words";

function outcomeOf(cuts: Cuts, { won, perfect, difference, piece }: CutsVerdict): Outcome {
  const played = { kind: { case: "cuts" as const, value: { ...cuts, scale: cuts.scale || 1000 } } };
  return create(OutcomeSchema, { won, perfect, difference, piece, played });
}

const puzzleFrom = (level: ShapesLevel): Puzzle => ({
  createStage: (scope) => new ShapesStage(level, scope),
  judge({ kind }, { budgeted }) {
    if (kind.case !== "cuts") return undefined;
    const verdict = judgeCuts(level, kind.value);
    if (budgeted && !verdict.withinBudget) throw new RulesError("cuts", "are more than par + 2");
    return outcomeOf(kind.value, verdict);
  },
  playTurn(turn, move) {
    const cuts = move?.kind.case === "cuts" ? move.kind.value : undefined;
    const verdict = takeCutsTurn(turn, level, cuts);
    return cuts && outcomeOf(cuts, verdict);
  },
  describe,
  stats: [["Par", `${level.par}`]],
});

export const shapes: Game = {
  id: GameId.SHAPES,
  name: "shapes",
  title: "Shapes",
  summary: "Cut a rough stone to the outline, in as few straight cuts as you can.",
  puzzleOf: ({ puzzle }) => (puzzle.case === "shapes" ? puzzleFrom(puzzle.value) : undefined),
  createPreview,
  createEditor: FOR_OPERATORS ? (changed, scope) => new ShapesEditor(changed, scope) : undefined,
};
