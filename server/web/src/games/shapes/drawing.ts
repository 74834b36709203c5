import {
  between,
  distance,
  easeOut,
  fillPath,
  gradient,
  oval,
  pathOf,
  scatter,
  scoped,
  strokePath,
} from "../../stage/drawing";
import type { Pen, Size } from "../../stage/surface";
import type { Point } from "./rules";

// Every point here is on the screen.

const jade = ["#7ff0d4", "#2fb9ae", "#1c7fa0"];
const gold = ["#fff0b0", "#ffc53d", "#ec8c2a"];

export function drawBench(pen: Pen, { width, height }: Size): void {
  const [x, y] = [width / 2, height / 2];
  const lamp = pen.createRadialGradient(x, y, 0, x, y, Math.hypot(x, y));
  lamp.addColorStop(0, "#303b5c");
  lamp.addColorStop(1, "#171c2c");
  pen.fillStyle = lamp;
  pen.fillRect(0, 0, width, height);
  const grid = new Path2D();
  const gap = 36;
  for (let at = x % gap; at < width; at += gap) grid.rect(at - 0.5, 0, 1, height);
  for (let at = y % gap; at < height; at += gap) grid.rect(0, at - 0.5, width, 1);
  fillPath(pen, "#ffffff0a", grid);
}

/** The unit vector at right angles to an edge, into a polygon that runs anticlockwise as seen. */
function inward(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
}

function drawBevel(pen: Pen, outline: Point[], depth: number): void {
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
    fillPath(pen, shade, pathOf([vertex, at(outline, i + 1), at(inner, i + 1), at(inner, i)]));
  }
}

/** `grain` places a point of the unit square in the uncut stone, so its flecks move with it. */
export function drawPiece(
  pen: Pen,
  size: Size,
  outline: Point[],
  won: boolean,
  grain?: (point: Point) => Point,
) {
  const path = pathOf(outline);
  const reach = Math.min(size.width, size.height) * 0.36;
  const corner = (side: number) => ({
    x: size.width / 2 + side * reach,
    y: size.height / 2 + side * reach,
  });
  scoped(pen, () => {
    pen.translate(3, 8);
    fillPath(pen, "#0a0d1859", path);
  });
  fillPath(pen, gradient(pen, corner(-1), corner(1), ...(won ? gold : jade)), path);
  scoped(pen, () => {
    pen.clip(path);
    for (let i = 0; grain && i < 170; ++i) {
      const { x, y } = grain({ x: 2 * scatter(i) - 1, y: 2 * scatter(i + 0.37) - 1 });
      oval(pen, i % 3 ? "#ffffff26" : "#0a3a5526", x, y, 0.8 + 2 * scatter(i + 0.61) ** 3);
    }
    drawBevel(pen, outline, reach * 0.045);
  });
}

export function drawGoal(pen: Pen, outline: Point[]): void {
  const path = pathOf(outline);
  fillPath(pen, "#ffffff1a", path);
  strokePath(pen, "#14182499", 5.5, path);
  strokePath(pen, "#ffd166", 3, path, [9, 8]);
}

/** What a cut takes off: the stone, less the part that stays. */
function offcutOf(stone: Point[], kept: Point[]): Path2D {
  const path = pathOf(stone);
  path.addPath(pathOf(kept));
  return path;
}

export function shadeOffcut(pen: Pen, stone: Point[], kept: Point[]): void {
  fillPath(pen, "#171c2ca6", offcutOf(stone, kept));
}

/** `age` runs from 0 to 1 as the offcut slides off by `away` and fades. */
export function drawOffcut(pen: Pen, stone: Point[], kept: Point[], away: Point, age: number) {
  scoped(pen, () => {
    pen.globalAlpha = 0.85 * (1 - age);
    pen.translate(away.x * easeOut(age), away.y * easeOut(age) + 90 * age ** 2);
    fillPath(pen, "#2fb9ae", offcutOf(stone, kept));
  });
}

export function drawBlade(pen: Pen, size: Size, from: Point, to: Point): void {
  const far = (size.width + size.height) / (distance(from, to) || 1);
  const whole = pathOf([between(from, to, -far), between(from, to, far)], false);
  strokePath(pen, "#ffffffb0", 1.25, whole);
  strokePath(pen, "#ffffff30", 9, pathOf([from, to], false));
  strokePath(pen, "#fff", 2.5, pathOf([from, to], false));
  for (const { x, y } of [from, to]) oval(pen, "#fff", x, y, 5);
}

export function drawSparkles(pen: Pen, { width, height }: Size, age: number): void {
  scoped(pen, () => {
    pen.globalAlpha = Math.max(0, 1 - age ** 2);
    for (let i = 0; i < 44; ++i) {
      const reach = Math.min(width, height) * (0.2 + 0.4 * scatter(i)) * easeOut(age);
      const [x, y] = [
        width / 2 + Math.cos(i * 2.4) * reach,
        height / 2 + Math.sin(i * 2.4) * reach,
      ];
      oval(pen, i % 2 ? "#ffd166" : "#fff", x, y, 1.5 + 3 * scatter(i + 0.5));
    }
  });
}
