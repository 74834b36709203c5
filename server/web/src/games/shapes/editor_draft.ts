import { create } from "@bufbuild/protobuf";
import { type Level, LevelSchema } from "@stonecutter/client/messages";
import { RulesError } from "@stonecutter/client/rules";
import { type Cuts, judgeCuts, maxCuts, type Shapes, tidyShapes } from "@stonecutter/client/shapes";
import type { Point } from "../../stage/geometry";
import { hasIntegers, isListOf, sameJson } from "../level_editor";
import { uncut } from "./cutting_canvas";
import { polygon } from "./polygon";

export type Step = "stone" | "goal";

/** A level is made as it is played: draw the stone, and what your cuts leave of it is the goal. */
export interface ShapesDraft {
  corners: Point[];
  cuts: Cuts;
  /** Version 1.0.0 stored none. */
  step?: Step;
  /** Of a stored level, whose solution only comes near its goal. It lasts until the first edit. */
  opened?: Omit<Shapes, "start">;
}

// Far more than are valid, since version 1.0.0 let any number be drawn.
const mostStoredCorners = 1_000;

export const firstDraft: ShapesDraft = {
  corners: polygon([-22, -8], [-6, -22], [18, -16], [24, 6], [6, 22], [-16, 16]),
  cuts: uncut,
  step: "stone",
};

export function isDraft(stored: unknown): boolean {
  const { corners, cuts, opened } = Object(stored);
  const isPoint = (point: unknown) => hasIntegers(point, ["x", "y"]);
  const isPolygon = (points: unknown) => isListOf(points, mostStoredCorners, isPoint);
  const isLine = (line: unknown) => isPoint(Object(line).a) && isPoint(Object(line).b);
  return (
    isPolygon(corners) &&
    hasIntegers(cuts, ["rotation", "scale"]) &&
    isListOf(cuts.lines, maxCuts, isLine) &&
    (!opened || (isPolygon(opened.goal) && hasIntegers(opened, ["par"])))
  );
}

const plain = ({ x, y }: Point = { x: 0, y: 0 }) => ({ x, y });

export function draftOf({ puzzle, solution }: Level): ShapesDraft {
  if (puzzle.case !== "shapes") return firstDraft;
  const { start, goal, par, rotate, scale } = puzzle.value;
  const made = solution?.kind.case === "cuts" ? solution.kind.value : uncut;
  const lines = made.lines.map(({ a, b }) => ({ a: plain(a), b: plain(b) }));
  return {
    corners: start.map(plain),
    cuts: { lines, rotation: made.rotation, scale: made.scale || 1000 },
    step: "goal",
    opened: { goal: goal.map(plain), par, rotate, scale },
  };
}

/** The draft after an edit, which leaves an opened level's goal behind if it changes anything. */
export function edited(draft: ShapesDraft, change: Partial<ShapesDraft>): ShapesDraft {
  const next = { ...draft, ...change };
  return sameJson(next, draft) ? draft : { ...next, opened: undefined };
}

/** What is cut. Throws a RulesError if the stone is not valid, or the cuts cannot be made. */
export function stoneOf({ corners, cuts, opened }: ShapesDraft): Shapes {
  const goal = opened?.goal ?? corners;
  const stone = tidyShapes({ start: corners, goal, par: 0, rotate: true, scale: true });
  judgeCuts(stone, cuts);
  return stone;
}

export function levelOf(draft: ShapesDraft): Level {
  const { cuts, opened } = draft;
  const stone = stoneOf(draft);
  if (cuts.lines.length === 0) throw new RulesError("goal", "cut the stone to make it");
  const made = opened ?? {
    goal: judgeCuts(stone, cuts).placed,
    par: cuts.lines.length,
    rotate: cuts.rotation !== 0,
    scale: cuts.scale !== 1000,
  };
  const value = tidyShapes({ ...made, start: stone.start });
  if (judgeCuts(value, uncut).won)
    throw new RulesError("goal", "is matched with no cut; cut more off");
  const solution = { kind: { case: "cuts" as const, value: cuts } };
  return create(LevelSchema, { puzzle: { case: "shapes", value }, solution });
}
