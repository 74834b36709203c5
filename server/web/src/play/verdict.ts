import type { Level } from "stonecutter/v1/level_pb";
import type { Outcome } from "stonecutter/v1/move_pb";
import type { StageContainer } from "../stage/container";
import { likeness, number } from "../ui/words";

/** How long a verdict is left on screen before the next try or level. */
export const pauseAfter = ({ won }: Outcome) => (won ? 1_100 : 500);

export function missWords({ puzzle }: Level, { hits, difference }: Outcome): string {
  if (puzzle.case !== "birds") return `${likeness(difference)} match`;
  return hits.length > 0 ? `${hits.length} of ${puzzle.value.birds.length} birds` : "Missed";
}

export function announce(container: StageContainer, level: Level, outcome: Outcome): void {
  if (!outcome.won) {
    container.announce("plain", missWords(level, outcome));
    return;
  }
  const cut = outcome.perfect ? "Perfect cut!" : "Matched, over par";
  const points = outcome.points > 0 ? `+${number(outcome.points)}` : "";
  container.announce("good", level.puzzle.case === "birds" ? "All down!" : cut, points);
}
