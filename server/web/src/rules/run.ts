import { call } from "./module";

export const triesPerLevel = 5;

const events = ["miss", "win", "halfWin", "skip", "robot", "resign"] as const;
export type RunEvent = (typeof events)[number];

/** The rules' state machine for one run. */
export class RunState {
  private words: number[];

  /** `tries` prices the first win: in warm-up, earlier misses may have lowered it. */
  constructor(mode: number, tries: number) {
    const [, run] = call("run_begin", mode, { size: 7 });
    this.words = Array.from({ length: 7 }, () => run.int());
    this.words[2] = tries;
  }

  /** Throws a RulesError if the state forbids the event. */
  step(event: RunEvent, difficulty: number) {
    const run = { words: this.words, size: 7 };
    const [next, , , out] = call("run_step", run, events.indexOf(event), difficulty, { size: 6 });
    this.words = this.words.map(() => next.int());
    return {
      points: out.int(),
      dealsLevel: out.flag(),
      inRun: out.flag(),
      levelsBeaten: out.int(),
      score: out.int(),
      ended: out.flag(),
    };
  }
}
