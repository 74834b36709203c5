import { create } from "@bufbuild/protobuf";
import { MoveSchema, type Point, type ShapesLevel } from "@stonecutter/client/messages";
import type { Solver } from "../../answers/solver";

const wordsOf = (polygon: Point[]) => [polygon.length, ...polygon.flatMap(({ x, y }) => [x, y])];

export const solverOf = (level: ShapesLevel): Solver => ({
  words: [
    Number(level.rotate),
    Number(level.scale),
    ...wordsOf(level.start),
    ...wordsOf(level.goal),
  ],
  moveFrom([rotation, scale, ...ends]) {
    const pointAt = (i: number) => ({ x: ends[i], y: ends[i + 1] });
    const lines = Array.from({ length: ends.length / 4 }, (_, i) => ({
      a: pointAt(4 * i),
      b: pointAt(4 * i + 2),
    }));
    return create(MoveSchema, { kind: { case: "cuts", value: { lines, rotation, scale } } });
  },
  isBest: ({ perfect }) => perfect,
});
