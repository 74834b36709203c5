import type { Outcome } from "@stonecutter/client/messages";
import { winningDifference } from "@stonecutter/client/shapes";
import { count } from "../../ui/words";

/** A piece's likeness to its goal, from a difference in thousandths. 88% wins. */
export const likeness = (difference: number) => `${Math.floor((1000 - difference) / 10)}%`;

export function describe({ won, perfect, difference }: Outcome): string {
  if (!won) return `${likeness(difference)} match`;
  return perfect ? "Perfect cut!" : "Matched, over par";
}

export function explain({ won, perfect, difference, points }: Outcome, par: number): string {
  if (!won) return `${likeness(difference)} match, and ${likeness(winningDifference)} wins.`;
  if (perfect) return "";
  return points > 0 ? "Over par, so half points." : `It can be done in ${count(par, "cut")}.`;
}
