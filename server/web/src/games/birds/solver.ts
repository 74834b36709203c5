import { create } from "@bufbuild/protobuf";
import { type BirdsLevel, MoveSchema } from "@stonecutter/client/messages";
import type { Solver } from "../../answers/solver";

export const solverOf = ({ birds }: BirdsLevel): Solver => ({
  words: [
    birds.length,
    ...birds.flatMap(({ x, y, speed, left, right }) => [x, y, speed, left, right]),
  ],
  moveFrom: ([releaseTick, vx, vy]) =>
    create(MoveSchema, { kind: { case: "shot", value: { releaseTick, vx, vy } } }),
});
