import { call, listWords, type Reader, type TakeTurn } from "./module.js";

// These are those of client-sdk/c/include/stonecutter/rules.h.
export const maxCuts = 32;
export const cutsOverPar = 2;
export const winningDifference = 120;
const maxVertices = 256;
const polygonSize = 1 + 2 * maxVertices;
const verdict = { size: 4 + 2 * polygonSize };

export interface Point {
  x: number;
  y: number;
}

export interface Shapes {
  start: Point[];
  goal: Point[];
  par: number;
  rotate: boolean;
  scale: boolean;
}

export interface Cuts {
  lines: { a?: Point; b?: Point }[];
  rotation: number;
  scale: number;
}

const pointWords = (point?: Point) => [point?.x ?? 0, point?.y ?? 0];
const polygonWords = (polygon: Point[]) => listWords(polygon.map(pointWords), maxVertices, 2);
const readPoint = (from: Reader) => ({ x: from.int(), y: from.int() });
const readPolygon = (from: Reader) => from.list(2 * maxVertices, () => readPoint(from));

function levelOf({ par, rotate, scale, start, goal }: Shapes) {
  const words = [par, Number(rotate), Number(scale), ...polygonWords(start), ...polygonWords(goal)];
  return { words, size: words.length };
}

function cutsOf({ rotation, scale, lines }: Cuts) {
  const each = lines.map(({ a, b }) => [...pointWords(a), ...pointWords(b)]);
  const words = [rotation, scale, ...listWords(each, maxCuts, 4)];
  return { words, size: words.length };
}

/** The level in its canonical form. Throws a RulesError if it is not valid. */
export function tidyShapes(level: Shapes): Shapes {
  const [out] = call("shapes_tidy", levelOf(level));
  return {
    par: out.int(),
    rotate: out.flag(),
    scale: out.flag(),
    start: readPolygon(out),
    goal: readPolygon(out),
  };
}

/** What the cuts leave, and where its centre lay in the frame of the last one. */
export function cutPiece(level: Shapes, cuts: Cuts) {
  const out = call("shapes_cut", levelOf(level), cutsOf(cuts), { size: 3 + polygonSize })[2];
  return { changed: out.flag(), centre: readPoint(out), polygon: readPolygon(out) };
}

function readVerdict(out: Reader) {
  return {
    won: out.flag(),
    perfect: out.flag(),
    difference: out.int(),
    withinBudget: out.flag(),
    piece: readPolygon(out),
    placed: readPolygon(out),
  };
}

export type CutsVerdict = ReturnType<typeof readVerdict>;

export const judgeCuts = (level: Shapes, cuts: Cuts): CutsVerdict =>
  readVerdict(call("shapes_judge", levelOf(level), cutsOf(cuts), verdict)[2]);

export function takeCutsTurn(turn: TakeTurn, level: Shapes, cuts?: Cuts): CutsVerdict {
  const attempt = cutsOf(cuts ?? { lines: [], rotation: 0, scale: 0 });
  return readVerdict(turn("shapes_turn", levelOf(level), attempt, verdict));
}
