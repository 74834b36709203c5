import "./styles.css";
import { create } from "@bufbuild/protobuf";
import { type BirdsLevel, Game as GameId } from "stonecutter/v1/level_pb";
import { type Outcome, OutcomeSchema } from "stonecutter/v1/move_pb";
import type { Game, Puzzle } from "../game";
import { BirdsEditor } from "./editor";
import { createPreview } from "./preview";
import { judgeShot, type ShotVerdict, takeShotTurn } from "./rules";
import { BirdsStage } from "./stage";

const outcomeOf = ({ won, hits, played }: ShotVerdict): Outcome =>
  create(OutcomeSchema, { won, hits, played: { kind: { case: "shot", value: played } } });

const puzzleFrom = (level: BirdsLevel): Puzzle => ({
  createStage: (scope) => new BirdsStage(level.birds, scope),
  judge: ({ kind }, { assist }) =>
    kind.case === "shot" ? outcomeOf(judgeShot(level.birds, kind.value, assist)) : undefined,
  playTurn(turn, move) {
    const shot = move?.kind.case === "shot" ? move.kind.value : undefined;
    const verdict = takeShotTurn(turn, level.birds, shot);
    return shot && outcomeOf(verdict);
  },
  describe({ won, hits }) {
    if (won) return "All down!";
    return hits.length > 0 ? `${hits.length} of ${level.birds.length} birds` : "Missed";
  },
});

export const birds: Game = {
  id: GameId.BIRDS,
  name: "birds",
  title: "Birds",
  summary: "Pick your moment, and bring down every bird with a single stone.",
  puzzleOf: ({ puzzle }) => (puzzle.case === "birds" ? puzzleFrom(puzzle.value) : undefined),
  createPreview,
  createEditor: FOR_OPERATORS ? (changed, scope) => new BirdsEditor(changed, scope) : undefined,
};
