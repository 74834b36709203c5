import { equals } from "@bufbuild/protobuf";
import { OutcomeSchema, type PastMove } from "@stonecutter/client/messages";
import { RulesError, RunState, triesPerLevel } from "@stonecutter/client/rules";
import type { RunRecord } from "./record";

function problemFrom(state: RunState, { run, moves, levels }: RunRecord): string | undefined {
  let last: PastMove | undefined;
  const check = (past: PastMove) => {
    const level = levels.get(past.levelId);
    if (!level) return "its level is missing";
    if (state.step.ended) return "the run had ended";
    if (last && past.turn !== last.turn + 1) return "its turn does not follow the last";
    if (!state.step.dealsLevel && past.levelId !== last?.levelId)
      return "the level changed after a miss";
    const found = state.play(level, past.move, past.outcome?.played);
    last = past;
    if (!past.outcome || !equals(OutcomeSchema, found, past.outcome)) {
      return `played again, it is a ${found.won ? "win" : "miss"} for ${found.points} points, and its outcome is not as recorded`;
    }
    return state.step.inRun ? undefined : "it is part of no run";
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
  const { score, levelsBeaten } = state.step;
  if (score !== run.score) return `The moves score ${score}, not ${run.score}.`;
  if (levelsBeaten !== run.levelsBeaten)
    return `The moves beat ${levelsBeaten} levels, not ${run.levelsBeaten}.`;
  return undefined;
}

/** Plays the run again by the rules, and returns the first way in which the record is wrong. */
export function problemWith(record: RunRecord): string | undefined {
  // A player's own history does not say how many tries its run began with.
  const { run, startTries } = record;
  const stated = startTries
    ? [startTries]
    : Array.from({ length: triesPerLevel }, (_, i) => triesPerLevel - i);
  const starts = stated.flatMap((tries) => RunState.begin(run.mode, tries) ?? []);
  if (starts.length === 0) return `No run starts with ${startTries} tries.`;
  const problems = starts.map((state) => problemFrom(state, record));
  return problems.includes(undefined) ? undefined : problems[0];
}
