import {
  drawArrowhead,
  fillPath,
  gradient,
  oval,
  pathOf,
  scatter,
  strokePath,
  withSavedState,
} from "../../stage/drawing";
import { between, distance, easeOut, type Point } from "../../stage/geometry";
import type { Context2D, Size } from "../../stage/surface";
import { handleRadius, type handlesOf } from "./placing";

// Every point here is on the screen.

const jade = ["#7ff0d4", "#2fb9ae", "#1c7fa0"];
const gold = ["#fff0b0", "#ffc53d", "#ec8c2a"];

export function drawBackdrop(ctx: Context2D, { width, height }: Size): void {
  const [x, y] = [width / 2, height / 2];
  const lamp = ctx.createRadialGradient(x, y, 0, x, y, Math.hypot(x, y));
  lamp.addColorStop(0, "#303b5c");
  lamp.addColorStop(1, "#171c2c");
  ctx.fillStyle = lamp;
  ctx.fillRect(0, 0, width, height);
  const grid = new Path2D();
  const gap = 36;
  for (let at = x % gap; at < width; at += gap) grid.rect(at - 0.5, 0, 1, height);
  for (let at = y % gap; at < height; at += gap) grid.rect(0, at - 0.5, width, 1);
  fillPath(ctx, "#ffffff0a", grid);
}

/** The unit vector at right angles to an edge, into a polygon that runs anticlockwise as seen. */
function inward(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
}

function drawBevel(ctx: Context2D, outline: Point[], depth: number): void {
  const at = <T>(list: T[], i: number) => list[(i + list.length) % list.length] as T;
  const inner = outline.map((vertex, i) => {
    const [a, b] = [inward(at(outline, i - 1), vertex), inward(vertex, at(outline, i + 1))];
    const mitre = depth / Math.max(0.25, 1 + a.x * b.x + a.y * b.y);
    return { x: vertex.x + (a.x + b.x) * mitre, y: vertex.y + (a.y + b.y) * mitre };
  });
  for (const [i, vertex] of outline.entries()) {
    const facing = inward(vertex, at(outline, i + 1));
    const light = 0.6 * facing.x + 0.8 * facing.y;
    const shade =
      light > 0
        ? `rgb(255 255 255 / ${0.1 + 0.35 * light})`
        : `rgb(8 24 60 / ${0.08 - 0.3 * light})`;
    fillPath(ctx, shade, pathOf([vertex, at(outline, i + 1), at(inner, i + 1), at(inner, i)]));
  }
}

/** `grain` places a point of the unit square in the uncut stone, so its flecks move with it. */
export function drawPiece(
  ctx: Context2D,
  size: Size,
  outline: Point[],
  won: boolean,
  grain: (point: Point) => Point,
) {
  const path = pathOf(outline);
  const reach = Math.min(size.width, size.height) * 0.36;
  const corner = (side: number) => ({
    x: size.width / 2 + side * reach,
    y: size.height / 2 + side * reach,
  });
  withSavedState(ctx, () => {
    ctx.translate(3, 8);
    fillPath(ctx, "#0a0d1859", path);
  });
  fillPath(ctx, gradient(ctx, corner(-1), corner(1), ...(won ? gold : jade)), path);
  withSavedState(ctx, () => {
    ctx.clip(path);
    for (let i = 0; i < 170; ++i) {
      const { x, y } = grain({ x: 2 * scatter(i) - 1, y: 2 * scatter(i + 0.37) - 1 });
      oval(ctx, i % 3 ? "#ffffff26" : "#0a3a5526", x, y, 0.8 + 2 * scatter(i + 0.61) ** 3);
    }
    drawBevel(ctx, outline, reach * 0.045);
  });
}

export function drawGoal(ctx: Context2D, outline: Point[]): void {
  const path = pathOf(outline);
  fillPath(ctx, "#ffffff1a", path);
  strokePath(ctx, "#14182499", 5.5, path);
  strokePath(ctx, "#ffd166", 3, path, [9, 8]);
}

/** The piece as it would lie after a cut, and an arrow for its slide there from `from`. */
export function drawGhost(
  ctx: Context2D,
  size: Size,
  outline: Point[],
  from: Point,
  wins: boolean,
) {
  const path = pathOf(outline);
  fillPath(ctx, wins ? "#ffc53d8c" : "#ffffff4d", path);
  strokePath(ctx, wins ? "#ffc53d" : "#fff", 2.5, path);
  const centre = { x: size.width / 2, y: size.height / 2 };
  const length = distance(from, centre);
  if (length < 14) return;
  strokePath(ctx, "#141824", 3, pathOf([from, between(centre, from, 10 / length)], false));
  drawArrowhead(ctx, "#141824", from, centre);
}

// Each points along x, which is away from the centre.
const handleIcons = {
  rotate: "M-2-9Q7 0-2 9M-3-3V-9H3M-3 3V9H3",
  scale: "M-9 0H9M-5-4-9 0-5 4M5-4 9 0 5 4",
};

export function drawHandles(
  ctx: Context2D,
  { centre, ring, handles }: ReturnType<typeof handlesOf>,
) {
  if (handles.length === 0) return;
  const circle = new Path2D();
  circle.arc(centre.x, centre.y, ring, 0, 2 * Math.PI);
  strokePath(ctx, "#ffffff38", 1.5, circle, [2, 6]);
  for (const { kind, at, angle } of handles) {
    withSavedState(ctx, () => {
      ctx.translate(at.x, at.y);
      ctx.rotate(-angle);
      oval(ctx, "#14182499", 0, 0, handleRadius + 2);
      oval(ctx, "#eef1f8", 0, 0, handleRadius);
      strokePath(ctx, "#141824", 2.2, new Path2D(handleIcons[kind]));
    });
  }
}

/** What a cut takes off: the stone, less the part that stays. */
function offcutOf(stone: Point[], kept: Point[]): Path2D {
  const path = pathOf(stone);
  path.addPath(pathOf(kept));
  return path;
}

export function shadeOffcut(ctx: Context2D, stone: Point[], kept: Point[]): void {
  fillPath(ctx, "#171c2ca6", offcutOf(stone, kept));
}

/** `age` runs from 0 to 1 as the offcut slides off by `away` and fades. */
export function drawOffcut(
  ctx: Context2D,
  stone: Point[],
  kept: Point[],
  away: Point,
  age: number,
) {
  withSavedState(ctx, () => {
    ctx.globalAlpha = 0.85 * (1 - age);
    ctx.translate(away.x * easeOut(age), away.y * easeOut(age) + 90 * age ** 2);
    fillPath(ctx, "#2fb9ae", offcutOf(stone, kept));
  });
}

export function drawCutLine(ctx: Context2D, size: Size, from: Point, to: Point): void {
  const far = (size.width + size.height) / (distance(from, to) || 1);
  const whole = pathOf([between(from, to, -far), between(from, to, far)], false);
  strokePath(ctx, "#ffffffb0", 1.25, whole);
  strokePath(ctx, "#ffffff30", 9, pathOf([from, to], false));
  strokePath(ctx, "#fff", 2.5, pathOf([from, to], false));
  for (const { x, y } of [from, to]) oval(ctx, "#fff", x, y, 5);
}

export function drawSparkles(ctx: Context2D, { width, height }: Size, age: number): void {
  withSavedState(ctx, () => {
    ctx.globalAlpha = Math.max(0, 1 - age ** 2);
    for (let i = 0; i < 44; ++i) {
      const reach = Math.min(width, height) * (0.2 + 0.4 * scatter(i)) * easeOut(age);
      const [x, y] = [
        width / 2 + Math.cos(i * 2.4) * reach,
        height / 2 + Math.sin(i * 2.4) * reach,
      ];
      oval(ctx, i % 2 ? "#ffd166" : "#fff", x, y, 1.5 + 3 * scatter(i + 0.5));
    }
  });
}
