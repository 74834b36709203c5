import { create, equals } from "@bufbuild/protobuf";
import type { Level } from "stonecutter/v1/level_pb";
import { type Outcome, OutcomeSchema } from "stonecutter/v1/move_pb";
import { Mode, type PastMove } from "stonecutter/v1/play_service_pb";
import { puzzleOf } from "../games/lookup";
import { judge } from "../play/judge";
import { RulesError } from "../rules/module";
import { type RunEvent, RunState, triesPerLevel } from "../rules/run";
import type { RunRecord } from "./record";

function playAgain(mode: Mode, level: Level, { move, outcome }: PastMove): [RunEvent, Outcome] {
  const kind = move?.kind.case;
  if (kind === "skip" || kind === "resign") return [kind, create(OutcomeSchema, { played: move })];
  const robot = kind === "robot";
  const attempt = robot ? outcome?.played : move;
  if (!attempt) throw new RulesError("move", "is missing");
  const found = judge(level, attempt, { assist: !robot && mode === Mode.ENDLESS, budgeted: true });
  const whole = found.won && !puzzleOf(level).isHalfWin?.(found);
  if (robot && !whole) throw new RulesError("robot", "its solution does not win");
  return [robot ? "robot" : whole ? "win" : found.won ? "halfWin" : "miss", found];
}

function problemFrom(tries: number, { run, moves, levels }: RunRecord): string | undefined {
  const state = new RunState(run.mode, tries);
  let last: { past: PastMove; step: ReturnType<RunState["step"]> } | undefined;
  const check = (past: PastMove) => {
    const level = levels.get(past.levelId);
    if (!level) return "its level is missing";
    if (last?.step.ended) return "the run had ended";
    if (last && past.turn !== last.past.turn + 1) return "its turn does not follow the last";
    if (last && !last.step.dealsLevel && past.levelId !== last.past.levelId)
      return "the level changed after a miss";
    const [event, found] = playAgain(run.mode, level, past);
    last = { past, step: state.step(event, level.difficulty) };
    found.points = last.step.points;
    if (!past.outcome || !equals(OutcomeSchema, found, past.outcome)) {
      return `played again, it is a ${found.won ? "win" : "miss"} for ${found.points} points, and its outcome is not as recorded`;
    }
    return last.step.inRun ? undefined : "it is part of no run";
  };
  for (const [index, past] of moves.entries()) {
    try {
      const problem = check(past);
      if (problem) return `Move ${index + 1}: ${problem}.`;
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      return `Move ${index + 1}: the rules refuse it (${error.message}).`;
    }
  }
  const { score = 0, levelsBeaten = 0 } = last?.step ?? {};
  if (score !== run.score) return `The moves score ${score}, not ${run.score}.`;
  if (levelsBeaten !== run.levelsBeaten)
    return `The moves beat ${levelsBeaten} levels, not ${run.levelsBeaten}.`;
  return undefined;
}

/** Plays the run again by the rules, and returns the first way in which the record is wrong. */
export function problemWith(record: RunRecord): string | undefined {
  // Only misses in warm-up lower the tries that a run starts with.
  const possible = record.run.mode === Mode.ENDLESS ? [5, 4, 3, 2, 1] : [triesPerLevel];
  const stated = possible.filter((tries) => tries === (record.startTries || tries));
  if (stated.length === 0) return `No run starts with ${record.startTries} tries.`;
  const problems = stated.map((tries) => problemFrom(tries, record));
  return problems.includes(undefined) ? undefined : problems[0];
}
