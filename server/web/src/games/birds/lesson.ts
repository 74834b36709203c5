import { create } from "@bufbuild/protobuf";
import type { Bird, Shot } from "@stonecutter/client/birds";
import { LevelSchema, MoveSchema } from "@stonecutter/client/messages";
import type { LessonStep } from "../game";

const perched = (x: number, y: number): Bird => ({ x, y, speed: 0, left: x, right: x });

const step = (title: string, text: string, birds: Bird[], shot: Shot): LessonStep => ({
  title,
  text,
  level: create(LevelSchema, { puzzle: { case: "birds", value: { birds } } }),
  answer: create(MoveSchema, { kind: { case: "shot", value: shot } }),
});

export const createLesson = (): LessonStep[] => [
  step(
    "Drag back from anywhere, and let go.",
    "One stone must bring down every bird. Its path turns gold when it would.",
    [perched(560_000, 300_000), perched(645_000, 270_000)],
    { releaseTick: 0, vx: 12_186, vy: 5_425 },
  ),
  step(
    "A falling bird counts too.",
    "The stone bounces, and so do birds. Knock one into the other.",
    [perched(480_000, 460_000), perched(620_000, 300_000)],
    { releaseTick: 0, vx: 3_114, vy: 6_385 },
  ),
  step(
    "Pick your moment.",
    "Most birds fly to and fro. Hold your aim, and let go when the path turns gold.",
    [
      perched(500_000, 420_000),
      { x: 560_000, y: 280_000, speed: 450, left: 500_000, right: 780_000 },
    ],
    { releaseTick: 120, vx: 3_688, vy: 5_902 },
  ),
];
