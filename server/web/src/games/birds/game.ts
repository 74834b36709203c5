import "./styles.css";
import { type BirdsLevel, Game as GameId } from "@stonecutter/client/messages";
import type { Game, Puzzle } from "../game";
import { BirdsEditor } from "./editor";
import { createLesson } from "./lesson";
import { createPreview } from "./preview";
import { solverOf } from "./solver";
import { BirdsStage } from "./stage";

const puzzleFrom = (level: BirdsLevel): Puzzle => ({
  createStage: (scope) => new BirdsStage(level.birds, scope),
  solver: solverOf(level),
  describe({ won, hits }) {
    if (won) return "All down!";
    return hits.length > 0 ? `${hits.length} of ${level.birds.length} birds` : "Missed";
  },
  explain({ won, hits }) {
    if (won) return "";
    const hit = hits.length > 0 ? `${hits.length} of ${level.birds.length} birds` : "no bird";
    return `The stone hit ${hit}. One stone must bring down every one.`;
  },
});

export const birds: Game = {
  id: GameId.BIRDS,
  name: "birds",
  title: "Birds",
  summary: "Pick your moment, and bring down every bird with a single stone.",
  puzzleOf: ({ puzzle }) => (puzzle.case === "birds" ? puzzleFrom(puzzle.value) : undefined),
  createPreview,
  createLesson,
  createEditor: FOR_OPERATORS ? (edits, scope) => new BirdsEditor(edits, scope) : undefined,
};
