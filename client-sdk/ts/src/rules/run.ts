import { create } from "@bufbuild/protobuf";
import { type Level, Mode, type Move, type Outcome, OutcomeSchema } from "../messages.js";
import { judgeTurn, noTry } from "./judge.js";
import { call, RulesError, type TakeTurn } from "./module.js";

export const triesPerLevel = 5;

const runSize = 7;
const moves = { try: 0, skip: 3, robot: 4, resign: 5 };

/** The rules' state of one run, for playing its recorded moves again. */
export class RunState {
  /** What the latest turn came to. */
  step = { points: 0, dealsLevel: true, inRun: true, levelsBeaten: 0, score: 0, ended: false };

  private constructor(private words: number[]) {}

  /** Nothing if no run of the mode begins with so many tries. Throws a RulesError for a playlist. */
  static begin(mode: Mode, startTries: number): RunState | undefined {
    if (mode === Mode.PLAYLIST)
      throw new RulesError(
        "mode",
        "these rules step only endless, daily and race runs, not a playlist's; use judge for its tries",
      );
    try {
      const run = call("run_begin_with", mode, startTries, { size: runSize })[2];
      return new RunState(Array.from({ length: runSize }, () => run.int()));
    } catch (error) {
      if (error instanceof RulesError) return undefined;
      throw error;
    }
  }

  /**
   * Takes a turn, and gives the server's outcome with its points. For a robot, `played` is the try
   * that it made. Throws a RulesError if the rules refuse the move, and then nothing has changed.
   */
  play(level: Level, move: Move | undefined, played?: Move): Outcome {
    const given = move?.kind.case;
    const kind = given === "skip" || given === "robot" || given === "resign" ? given : "try";
    let { words, step } = this;
    const turn: TakeTurn = (name, ...structs) => {
      const run = { words, size: runSize };
      const results = call(name, run, moves[kind], level.difficulty, ...structs, { size: 6 });
      const [next, , , , , verdict, out] = results;
      words = words.map(() => next.int());
      step = {
        points: out.int(),
        dealsLevel: out.flag(),
        inRun: out.flag(),
        levelsBeaten: out.int(),
        score: out.int(),
        ended: out.flag(),
      };
      return verdict;
    };
    const judged = judgeTurn(turn, level, kind === "robot" ? played : move);
    const outcome =
      kind === "skip" || kind === "resign" ? create(OutcomeSchema, { played: move }) : judged;
    if (!outcome) throw noTry();
    this.words = words;
    this.step = step;
    return { ...outcome, points: step.points };
  }
}
