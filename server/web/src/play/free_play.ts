import type { Level, Move, Outcome } from "@stonecutter/client/messages";
import { judge } from "@stonecutter/client/rules";
import type { StageContainer } from "../stage/container";
import { sleep } from "../ui/time";
import { announce, pauseAfter } from "./verdict";

/** Unscored play of one level, judged here in the browser, until it is won. */
export async function playFreely(
  container: StageContainer,
  level: Level,
  options: { assist: boolean; hints: boolean },
  scope: AbortSignal,
): Promise<Outcome> {
  const judging = { assist: options.assist, budgeted: false };
  for (;;) {
    const [move, shown] = await new Promise<[Move, Promise<void>]>((resolve) => {
      container.stageFor(level).open({
        ...judging,
        hints: options.hints,
        final: false,
        onTry: (...made) => resolve(made),
      });
    });
    await shown;
    const outcome = judge(level, move, judging);
    announce(container, level, outcome);
    await sleep(pauseAfter(outcome), scope);
    if (outcome.won) return outcome;
  }
}
