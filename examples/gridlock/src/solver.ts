import { type Position, Positions } from "./positions.js";
import type { Board, Slide } from "./rules.js";

function slideBetween(before: Board, after: Board): Slide[] {
  return before.blocks
    .map(({ name, at }, i) => ({ name, by: (after.blocks[i]?.at ?? at) - at }))
    .filter(({ by }) => by !== 0);
}

/** A shortest win, by breadth-first search. */
export function solve(board: Board): Slide[] | undefined {
  const positions = new Positions(board);
  const cameFrom = new Map<Position, Position | undefined>([[positions.start, undefined]]);
  const slidesTo = (end: Position): Slide[] => {
    const before = cameFrom.get(end);
    if (before === undefined) return [];
    return [
      ...slidesTo(before),
      ...slideBetween(positions.boardAt(before), positions.boardAt(end)),
    ];
  };
  // A map's loop also visits what is added during it, so the map is the queue too.
  for (const position of cameFrom.keys()) {
    if (positions.isWon(position)) return slidesTo(position);
    for (const next of positions.around(position)) {
      if (!cameFrom.has(next)) cameFrom.set(next, position);
    }
  }
  return undefined;
}
