import { createHash } from "node:crypto";
import { type Position, Positions } from "./positions.js";
import { type Block, type Board, cellsOf, EXIT_ROW, gridOf, SIZE } from "./rules.js";

// In positions looked at, so that a seed gives the same level on any machine.
const BUDGET = 250_000;
// Loose boards have the most positions, and are seldom hard.
const MOST_POSITIONS = 3_000;

/** A whole number from 0 to below its argument. */
type Dice = (sides: number) => number;

// A hash, so that a secret level says nothing of its seed.
function diceFrom(seed: number): Dice {
  let throws = 0;
  return (sides) =>
    createHash("sha256").update(`${seed} ${++throws}`).digest().readUInt32BE() % sides;
}

function withAnotherBlock(board: Board, dice: Dice): Board {
  const grid = gridOf(board);
  for (let attempt = 0; attempt < 20; ++attempt) {
    const length = dice(4) === 0 ? 3 : 2;
    const horizontal = dice(2) === 0;
    const block: Block = { name: "?", horizontal, length, lane: dice(SIZE), at: dice(7 - length) };
    const barsTheExit = horizontal && block.lane === EXIT_ROW;
    if (!barsTheExit && cellsOf(block).every((cell) => grid[cell] === "o"))
      return { ...board, blocks: [...board.blocks, block] };
  }
  return board;
}

function altered(board: Board, dice: Dice): Board {
  const dropped = 1 + dice(2 * board.blocks.length);
  return withAnotherBlock({ ...board, blocks: board.blocks.filter((_, i) => i !== dropped) }, dice);
}

function randomBoard(dice: Dice): Board {
  const target = { name: "A", horizontal: true, length: 2, lane: EXIT_ROW, at: SIZE - 2 };
  let board: Board = { blocks: [target], walls: [] };
  for (let count = 7 + dice(5); count > 0; --count) board = withAnotherBlock(board, dice);
  return board;
}

/** The positions that can be reached, by how many slides they are from a win. */
function byDistance(positions: Positions): { layers: Position[][]; cost: number } {
  const unplaced = new Set([positions.start]);
  for (const position of unplaced) {
    if (unplaced.size > MOST_POSITIONS) return { layers: [], cost: MOST_POSITIONS };
    for (const next of positions.around(position)) unplaced.add(next);
  }
  const cost = 2 * unplaced.size + 100;
  const layers: Position[][] = [];
  let layer = [...unplaced].filter((own) => positions.isWon(own) && unplaced.delete(own));
  while (layer.length > 0) {
    layers.push(layer);
    layer = layer.flatMap((own) => positions.around(own).filter((next) => unplaced.delete(next)));
  }
  return { layers, cost };
}

/** Alters a board until it has a position of this par, and else gives the hardest that it met. */
export function generate(par: number, seed: number): Board | undefined {
  const dice = diceFrom(seed);
  let best: { board: Board; par: number } | undefined;
  for (let spent = 0; spent < BUDGET && best?.par !== par; ) {
    const board = best === undefined ? randomBoard(dice) : altered(best.board, dice);
    const positions = new Positions(board);
    const { layers, cost } = byDistance(positions);
    spent += cost;
    const reached = Math.min(par, layers.length - 1);
    const layer = layers[reached] ?? [];
    const chosen = layer[dice(Math.max(1, layer.length))];
    if (chosen !== undefined && reached >= (best?.par ?? 1))
      best = { board: positions.boardAt(chosen), par: reached };
  }
  return best?.board;
}
