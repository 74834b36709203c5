// The rules. They import nothing, so a client can predict with this same file.

export const SIZE = 6;
export const EXIT_ROW = 2;

/** Thrown for text that is no level or no try. A player is shown its message. */
export class Refusal extends Error {}

export interface Block {
  readonly name: string;
  readonly horizontal: boolean;
  readonly length: number;
  /** The row that it slides in, or the column. */
  readonly lane: number;
  /** Where in its lane it begins. */
  readonly at: number;
}

export interface Board {
  /** The first is A, the block to free. */
  readonly blocks: readonly Block[];
  readonly walls: readonly number[];
}

export interface Slide {
  readonly name: string;
  /** Right or down is positive. */
  readonly by: number;
}

export interface Verdict {
  readonly won: boolean;
  readonly percent?: number;
  readonly detail: string;
  readonly milliseconds: number;
}

const MILLISECONDS_A_SLIDE = 300;
export const MOST_SLIDES = 1000;

export const cellOf = (block: Block, at: number): number =>
  block.horizontal ? block.lane * SIZE + at : at * SIZE + block.lane;

export const cellsOf = (block: Block): number[] =>
  Array.from({ length: block.length }, (_, i) => cellOf(block, block.at + i));

export const isFree = (block: Block): boolean => block.at + block.length === SIZE;

function readBlock(name: string, cells: readonly number[]): Block {
  const [first = 0, second] = cells;
  const horizontal = second === first + 1;
  const [row, column] = [Math.floor(first / SIZE), first % SIZE];
  const [lane, at] = horizontal ? [row, column] : [column, row];
  const block = { name, horizontal, length: cells.length, lane, at };
  const straight = at + cells.length <= SIZE && cellsOf(block).every((c, i) => c === cells[i]);
  if (!straight || cells.length < 2 || cells.length > 3)
    throw new Refusal(`${name} must be 2 or 3 cells in a line`);
  return block;
}

/** A level is 36 cells by rows, and then its par: the fewest slides that win. */
export function readLevel(text: string): { board: Board; par: number | undefined } {
  const [, cells, par] = /^([A-Zox.]{36})([1-9]\d?)?$/.exec(text.replace(/\s/g, "")) ?? [];
  if (cells === undefined)
    throw new Refusal("must be 36 cells: o for empty, x for a wall, and a capital for each block");
  const byName = new Map<string, number[]>([["A", []]]);
  const walls: number[] = [];
  for (const [cell, letter] of [...cells].entries()) {
    if (letter === "x") walls.push(cell);
    else if (letter !== "o" && letter !== ".")
      byName.set(letter, [...(byName.get(letter) ?? []), cell]);
  }
  const blocks = [...byName].map(([name, own]) => readBlock(name, own));
  const [target] = blocks;
  if (!target?.horizontal || target.lane !== EXIT_ROW || isFree(target))
    throw new Refusal("A must lie along the third row, away from the exit");
  return { board: { blocks, walls }, par: par === undefined ? undefined : Number(par) };
}

/** Letters the blocks in reading order, so that a position has one text. */
export function lettered({ blocks, walls }: Board): Board {
  const order = (block: Block): number => cellOf(block, block.at);
  const sorted = [...blocks.slice(0, 1), ...blocks.slice(1).sort((a, b) => order(a) - order(b))];
  return {
    blocks: sorted.map((block, i) => ({ ...block, name: String.fromCharCode(65 + i) })),
    walls,
  };
}

export function gridOf({ blocks, walls }: Board): string[] {
  const grid = new Array<string>(SIZE * SIZE).fill("o");
  for (const cell of walls) grid[cell] = "x";
  for (const block of blocks) for (const cell of cellsOf(block)) grid[cell] = block.name;
  return grid;
}

export const writeLevel = (board: Board, par: number): string => `${gridOf(board).join("")} ${par}`;

/** A try is slides such as "B+3 A+4". */
export function readSlides(text: string): Slide[] {
  const words = text.split(/\s+/).filter((word) => word !== "");
  if (words.length > MOST_SLIDES) throw new Refusal(`must have at most ${MOST_SLIDES} slides`);
  return words.map((word, i) => {
    if (!/^[A-Z][+-][1-4]$/.test(word))
      throw new Refusal(`slide ${i + 1} must be a block and a distance, such as B+3 or C-1`);
    return { name: word.charAt(0), by: Number(word.slice(1)) };
  });
}

export const writeSlides = (slides: readonly Slide[]): string =>
  slides.map(({ name, by }) => `${name}${by > 0 ? "+" : ""}${by}`).join(" ");

/** Makes the slides, up to the first that cannot be made. */
export function play(board: Board, slides: readonly Slide[]): { board: Board; made: number } {
  const blocks = [...board.blocks];
  const grid = gridOf(board);
  let made = 0;
  for (const { name, by } of slides) {
    const index = blocks.findIndex((own) => own.name === name);
    const block = blocks[index];
    if (block === undefined || !isClear(grid, block, by)) break;
    const moved = { ...block, at: block.at + by };
    for (let i = 0; i < block.length; ++i) grid[cellOf(block, block.at + i)] = "o";
    for (let i = 0; i < block.length; ++i) grid[cellOf(moved, moved.at + i)] = name;
    blocks[index] = moved;
    ++made;
  }
  return { board: { blocks, walls: board.walls }, made };
}

function isClear(grid: readonly string[], block: Block, by: number): boolean {
  const from = by > 0 ? block.at + block.length : block.at + by;
  for (let at = from; at < from + Math.abs(by); ++at) {
    if (at < 0 || at >= SIZE || grid[cellOf(block, at)] !== "o") return false;
  }
  return true;
}

/** A win in more slides than par earns a share of the points. */
export function judge(level: string, attempt: string): Verdict {
  const { board, par = 1 } = readLevel(level);
  const slides = readSlides(attempt);
  const milliseconds = MILLISECONDS_A_SLIDE * Math.max(1, slides.length);
  const after = play(board, slides);
  if (after.made < slides.length)
    return { won: false, detail: `slide ${after.made + 1} cannot be made`, milliseconds };
  if (!after.board.blocks.slice(0, 1).every(isFree))
    return { won: false, detail: "A is not at the exit", milliseconds };
  const percent = Math.max(1, Math.min(100, Math.floor((100 * par) / slides.length)));
  return { won: true, percent, detail: `${slides.length} slides, par ${par}`, milliseconds };
}
