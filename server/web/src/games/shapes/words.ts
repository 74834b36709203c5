import type { Outcome } from "@stonecutter/client/messages";

/** A piece's likeness to its goal, from a difference in thousandths. 88% wins. */
export const likeness = (difference: number) => `${Math.floor((1000 - difference) / 10)}%`;

export function describe({ won, perfect, difference }: Outcome): string {
  if (!won) return `${likeness(difference)} match`;
  return perfect ? "Perfect cut!" : "Matched, over par";
}
