import "./styles.css";
import { create } from "@bufbuild/protobuf";
import { Game as GameId, type ShapesLevel } from "stonecutter/v1/level_pb";
import { OutcomeSchema } from "stonecutter/v1/move_pb";
import { RulesError } from "../../rules/module";
import type { Game, Puzzle } from "../game";
import { ShapesEditor } from "./editor";
import { createPreview } from "./preview";
import { judgeCuts } from "./rules";
import { ShapesStage } from "./stage";
import { describe } from "./words";

const puzzleFrom = (level: ShapesLevel): Puzzle => ({
  createStage: (scope) => new ShapesStage(level, scope),
  judge({ kind }, { budgeted }) {
    if (kind.case !== "cuts") return undefined;
    const { won, perfect, difference, piece, withinBudget } = judgeCuts(level, kind.value);
    if (budgeted && !withinBudget) throw new RulesError("cuts", "are more than par + 2");
    const value = { ...kind.value, scale: kind.value.scale || 1000 };
    const played = { kind: { case: "cuts" as const, value } };
    return create(OutcomeSchema, { won, perfect, difference, piece, played });
  },
  describe,
  isHalfWin: ({ won, perfect }) => won && !perfect,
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
