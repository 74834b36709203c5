import type { Level, Outcome } from "@stonecutter/client/messages";
import type { StageContainer } from "../stage/container";
import { number } from "../ui/words";

/** How long a verdict is left on screen before the next try or level. */
export const pauseAfter = ({ won }: Outcome) => (won ? 1_100 : 500);

export function announce(container: StageContainer, level: Level, outcome: Outcome): void {
  const { won, points } = outcome;
  const detail = won && points > 0 ? `+${number(points)}` : "";
  container.announce(won ? "good" : "plain", container.puzzleFor(level).describe(outcome), detail);
}
