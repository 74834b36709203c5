import "./styles.css";
import { Game as GameId, type ShapesLevel } from "@stonecutter/client/messages";
import type { Game, Puzzle } from "../game";
import { ShapesEditor } from "./editor";
import { createLesson } from "./lesson";
import { createPreview } from "./preview";
import { solverOf } from "./solver";
import { ShapesStage } from "./stage";
import { describe, explain } from "./words";

const puzzleFrom = (level: ShapesLevel): Puzzle => ({
  createStage: (scope) => new ShapesStage(level, scope),
  solver: solverOf(level),
  describe,
  explain: (outcome) => explain(outcome, level.par),
  stats: [["Par", `${level.par}`]],
});

export const shapes: Game = {
  id: GameId.SHAPES,
  name: "shapes",
  title: "Shapes",
  summary: "Cut the outline's shape out of a rough stone, in as few straight cuts as you can.",
  puzzleOf: ({ puzzle }) => (puzzle.case === "shapes" ? puzzleFrom(puzzle.value) : undefined),
  createPreview,
  createLesson,
  createEditor: FOR_OPERATORS ? (edits, scope) => new ShapesEditor(edits, scope) : undefined,
};
