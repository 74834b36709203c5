import { create } from "@bufbuild/protobuf";
import { LevelSchema, MoveSchema } from "@stonecutter/client/messages";
import { type Cuts, judgeCuts, tidyShapes } from "@stonecutter/client/shapes";
import type { Point } from "../../stage/geometry";
import type { LessonStep } from "../game";
import { uncut } from "./cutting_canvas";
import { polygon } from "./polygon";

function line(...ends: [number, number][]) {
  const [a, b] = polygon(...ends);
  return { a, b };
}

/** The level whose goal is what these cuts leave of the stone. */
function step(title: string, text: string, start: Point[], made: Partial<Cuts>): LessonStep {
  const cuts = { ...uncut, ...made };
  const free = { rotate: cuts.rotation !== 0, scale: cuts.scale !== 1000 };
  const stone = tidyShapes({ start, goal: start, par: cuts.lines.length, ...free });
  const value = tidyShapes({ ...stone, goal: judgeCuts(stone, cuts).placed });
  return {
    title,
    text,
    level: create(LevelSchema, { puzzle: { case: "shapes", value } }),
    answer: create(MoveSchema, { kind: { case: "cuts", value: cuts } }),
  };
}

export const createLesson = (): LessonStep[] => [
  step(
    "Drag a line through the stone.",
    "The larger part slides to the centre, so cut deeper than the outline. Let go when its ghost turns gold.",
    polygon([-20, -12], [20, -12], [20, 12], [-20, 12]),
    { lines: [line([4, 12], [4, -12])] },
  ),
  step(
    "Cut the shape out, anywhere.",
    "Use the sides that the stone already has. This triangle takes two cuts, from the top to each lower corner.",
    polygon([-16, -16], [16, -16], [16, 16], [-16, 16]),
    // The first cut moves the centre, and the second is given from there.
    { lines: [line([0, 16], [-16, -16]), line([-3.556, 17.778], [12.444, -14.222])] },
  ),
  step(
    "Some outlines are turned or resized.",
    "This needs no cut. Drag the round handles, or use two fingers or the sliders.",
    polygon([-12, -10], [12, -10], [12, 4], [0, 16], [-12, 4]),
    { rotation: 600, scale: 1400 },
  ),
];
