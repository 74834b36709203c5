#!/usr/bin/env node
// The game program: all that joins the game to Stonecutter.
import { createInterface } from "node:readline";
import { generate } from "./generator.js";
import { draw } from "./picture.js";
import {
  type Board,
  judge,
  lettered,
  Refusal,
  readLevel,
  readSlides,
  writeLevel,
  writeSlides,
} from "./rules.js";
import { solve } from "./solver.js";

// Each method is sent only its own.
type Params = { level: string; try?: string; difficulty: number; seed: number };

const difficultyOf = (par: number): number => Math.max(0, Math.min(1000, 45 * (par - 3)));
const parOf = (difficulty: number): number => 3 + Math.round(difficulty / 45);

function solved(board: Board): { level: string; solution: string; difficulty: number } {
  const slides = solve(board);
  if (slides === undefined) throw new Refusal("A cannot be freed");
  const par = slides.length;
  return {
    level: writeLevel(board, par),
    solution: writeSlides(slides),
    difficulty: difficultyOf(par),
  };
}

const methods: Record<string, (params: Params) => unknown> = {
  describe: () => ({
    name: "gridlock",
    title: "Gridlock",
    version: 1,
    can: ["generate", "solve", "draw"],
  }),
  validate: ({ level }) => {
    const { board, par } = readLevel(level);
    const tidy = lettered(board);
    return { level: par === undefined ? solved(tidy).level : writeLevel(tidy, par) };
  },
  judge: (params) => judge(params.level, params.try ?? ""),
  generate: ({ difficulty, seed }) => {
    const board = generate(parOf(difficulty), seed);
    return board === undefined ? null : solved(lettered(board));
  },
  solve: ({ level }) => solved(readLevel(level).board),
  draw: (params) => ({ svg: draw(readLevel(params.level).board, readSlides(params.try ?? "")) }),
};

function answer(method: string, params: Params): object {
  const run = methods[method];
  if (run === undefined) return { error: { code: -32601, message: "no such method" } };
  try {
    return { result: run(params) };
  } catch (error) {
    if (error instanceof Refusal) return { error: { code: 1, message: error.message } };
    throw error;
  }
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line) as { id: number; method: string; params: Params };
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", id, ...answer(method, params) })}\n`);
});
