import type { Shapes } from "@stonecutter/client/shapes";
import type { Turn } from "../../stage/stage";
import { count } from "../../ui/words";

/** How a try stands. */
export interface Standing {
  made: number;
  left: number;
  won: boolean;
}

const scores = (turn: Turn) => turn.scored ?? turn.final;

/** Whether the last cut ends the try: with nothing to turn or resize, no more can be done. */
export const endsWithLastCut = (level: Shapes, turn: Turn) =>
  turn.final && !level.rotate && !level.scale;

export function startOverLabel(turn: Turn): string {
  if (turn.lastTry) return "Give up the last try";
  if (turn.missCosts) return "Start over, for a try";
  return turn.final && scores(turn) ? "Start over, as a miss" : "Start over";
}

/** What to do next and what it will cost, as a headline and the rest. It fits three short lines. */
export function adviceOn(level: Shapes, turn: Turn, { made, left, won }: Standing): string[] {
  const fit = [level.rotate && "turn", level.scale && "resize"].filter(Boolean).join(" and ");
  const orFit = fit && `You can still ${fit} it.`;
  if (won) return ["It matches.", "Hand it in to win."];
  if (left === 0) return ["No cuts left.", orFit, turn.final ? "" : "Undo is free."];
  if (left === 1 && turn.final) {
    const loss = turn.lastTry ? "the run ends" : turn.missCosts ? "you lose a try" : "it is a miss";
    return [
      "Last cut.",
      endsWithLastCut(level, turn) ? `Unless it matches, ${loss}.` : orFit,
      scores(turn) && made >= level.par ? "Over par, a win scores half points." : "",
    ];
  }
  if (turn.coaching) return [turn.coaching.title, turn.coaching.text];
  if (made >= level.par && scores(turn))
    return ["Another cut means half points.", "It goes over par.", orFit];
  if (made >= level.par && made > 0) {
    const more = turn.final ? `${count(left, "cut")} left.` : "Cut on, or undo: both are free.";
    return ["No match yet.", more, orFit];
  }
  return [
    fit ? `Cut the outline's shape, then ${fit} it.` : "Cut the outline's shape out, anywhere.",
    "The larger part stays and slides to the centre.",
    scores(turn) ? "Over par scores half." : "",
  ];
}
