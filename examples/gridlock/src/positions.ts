import { type Block, type Board, cellOf, SIZE } from "./rules.js";

/** Where every block is, as the digits of one number. 18 blocks fit a double. */
export type Position = number;

const PLACES = SIZE - 1;

/** The positions that a board's blocks can be in, for searching through many. */
export class Positions {
  readonly start: Position;
  private readonly walls = new Uint8Array(SIZE * SIZE);
  private readonly taken = new Uint8Array(SIZE * SIZE);
  private readonly places: Uint8Array;

  constructor(private readonly board: Board) {
    this.start = board.blocks.reduceRight((digits, block) => digits * PLACES + block.at, 0);
    this.places = new Uint8Array(board.blocks.length);
    for (const cell of board.walls) this.walls[cell] = 1;
  }

  isWon(position: Position): boolean {
    return (position % PLACES) + (this.board.blocks[0]?.length ?? 0) === SIZE;
  }

  boardAt(position: Position): Board {
    const placed = (block: Block, i: number): Block => ({
      ...block,
      at: Math.floor(position / PLACES ** i) % PLACES,
    });
    return { blocks: this.board.blocks.map(placed), walls: this.board.walls };
  }

  /** Those that are one slide away. */
  around(position: Position): Position[] {
    const { board, places, taken } = this;
    taken.set(this.walls);
    let digits = position;
    board.blocks.forEach((block, i) => {
      const rest = Math.floor(digits / PLACES);
      const at = digits - rest * PLACES;
      digits = rest;
      places[i] = at;
      for (let part = 0; part < block.length; ++part) taken[cellOf(block, at + part)] = 1;
    });

    const found: Position[] = [];
    let unit = 1;
    board.blocks.forEach((block, i) => {
      const at = places[i] ?? 0;
      for (let by = 1; at - by >= 0 && !taken[cellOf(block, at - by)]; ++by)
        found.push(position - by * unit);
      const last = at + block.length - 1;
      for (let by = 1; last + by < SIZE && !taken[cellOf(block, last + by)]; ++by)
        found.push(position + by * unit);
      unit *= PLACES;
    });
    return found;
  }
}
