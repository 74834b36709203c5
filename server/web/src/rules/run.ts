import { call, type Reader, RulesError, type Struct } from "./module";

export const triesPerLevel = 5;

const runSize = 7;
const moves = { try: 0, skip: 3, robot: 4, resign: 5 };
export type MoveKind = keyof typeof moves;

/** Calls a game's stonecutter_<name> for one turn of a run, and returns its verdict. */
export type TakeTurn = (name: string, level: Struct, attempt: Struct, verdict: Struct) => Reader;

/** The rules' state of one run. */
export class RunState {
  /** What the latest turn came to. */
  step = { points: 0, dealsLevel: true, inRun: true, levelsBeaten: 0, score: 0, ended: false };

  private constructor(private words: number[]) {}

  /** Nothing if no run of the mode begins with so many tries. */
  static begin(mode: number, startTries: number): RunState | undefined {
    try {
      const run = call("run_begin_with", mode, startTries, { size: runSize })[2];
      return new RunState(Array.from({ length: runSize }, () => run.int()));
    } catch (error) {
      if (error instanceof RulesError) return undefined;
      throw error;
    }
  }

  /** What it returns throws a RulesError if the rules refuse the move. */
  turn(kind: MoveKind, difficulty: number): TakeTurn {
    return (name, ...structs) => {
      const run = { words: this.words, size: runSize };
      const results = call(name, run, moves[kind], difficulty, ...structs, { size: 6 });
      const [next, , , , , verdict, out] = results;
      this.words = this.words.map(() => next.int());
      this.step = {
        points: out.int(),
        dealsLevel: out.flag(),
        inRun: out.flag(),
        levelsBeaten: out.int(),
        score: out.int(),
        ended: out.flag(),
      };
      return verdict;
    };
  }
}
