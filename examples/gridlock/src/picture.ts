import { type Block, type Board, EXIT_ROW, SIZE, type Slide, writeSlides } from "./rules.js";

const CELL = 130;
const MARGIN = 60;
const SLIDES_A_LINE = 5;
const MOST_LINES = 12;

function tile(column: number, row: number, width: number, height: number, fill: string): string {
  const [x, y] = [MARGIN + column * CELL + 6, MARGIN + row * CELL + 6];
  const size = `width="${width * CELL - 12}" height="${height * CELL - 12}"`;
  return `<rect x="${x}" y="${y}" ${size} rx="18" fill="${fill}"/>`;
}

const label = (x: number, y: number, style: string, words: string): string =>
  `<text x="${x}" y="${y}" font-family="monospace" font-size="50" ${style}>${words}</text>`;

function drawBlock({ name, horizontal, length, lane, at }: Block): string {
  const [column, row, width, height] = horizontal ? [at, lane, length, 1] : [lane, at, 1, length];
  const fill = name === "A" ? "#d9482b" : length === 3 ? "#2f6690" : "#5b9aa9";
  const [x, y] = [MARGIN + (column + width / 2) * CELL, MARGIN + (row + height / 2) * CELL + 17];
  return (
    tile(column, row, width, height, fill) + label(x, y, 'fill="#fff" text-anchor="middle"', name)
  );
}

/** Only what the rules have read is drawn, so no text of a player's can become markup. */
export function draw(board: Board, slides: readonly Slide[]): string {
  const edge = MARGIN + SIZE * CELL;
  const lines = Math.min(MOST_LINES, Math.ceil(slides.length / SLIDES_A_LINE));
  const lineOf = (_: unknown, i: number): string => {
    const words = writeSlides(slides.slice(i * SLIDES_A_LINE, (i + 1) * SLIDES_A_LINE));
    return label(edge + 110, MARGIN + 50 + 64 * i, 'fill="#333"', words);
  };
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1600 900">',
    `<rect x="${MARGIN - 12}" y="${MARGIN - 12}" width="${SIZE * CELL + 24}"`,
    ` height="${SIZE * CELL + 24}" rx="28" fill="#ece6d9"/>`,
    `<path d="M${edge + 26} ${MARGIN + EXIT_ROW * CELL + 30}l45 35l-45 35z" fill="#d9482b"/>`,
    ...board.walls.map((cell) => tile(cell % SIZE, Math.floor(cell / SIZE), 1, 1, "#4a4640")),
    ...board.blocks.map(drawBlock),
    ...Array.from({ length: lines }, lineOf),
    "</svg>",
  ].join("");
}
