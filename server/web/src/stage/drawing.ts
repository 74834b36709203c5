import { between, clamp, easeOut, type Point } from "./geometry";
import { decorates } from "./motion";
import type { Context2D } from "./surface";

/** From 0 to 1, and always the same for a seed, so that decoration does not flicker. */
export function scatter(seed: number): number {
  const wave = Math.sin(seed * 127.1 + 311.7) * 43_758.5453;
  return wave - Math.floor(wave);
}

/** Runs `draw` and then puts the context's state back. */
export function withSavedState(ctx: Context2D, draw: () => void): void {
  ctx.save();
  draw();
  ctx.restore();
}

export function oval(
  ctx: Context2D,
  colour: string,
  x: number,
  y: number,
  rx: number,
  ry = rx,
): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
  ctx.fill();
}

export function pathOf(points: Point[], closed = true): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  if (closed) path.closePath();
  return path;
}

export function fillPath(ctx: Context2D, style: string | CanvasGradient, path: Path2D): void {
  ctx.fillStyle = style;
  ctx.fill(path, "evenodd");
}

export function strokePath(
  ctx: Context2D,
  colour: string,
  width: number,
  path: Path2D,
  dashes: number[] = [],
): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.setLineDash(dashes);
  ctx.stroke(path);
  ctx.setLineDash([]);
}

export function gradient(
  ctx: Context2D,
  from: Point,
  to: Point,
  ...colours: string[]
): CanvasGradient {
  const made = ctx.createLinearGradient(from.x, from.y, to.x, to.y);
  for (const [i, colour] of colours.entries()) made.addColorStop(i / (colours.length - 1), colour);
  return made;
}

/** A triangle with its tip at `tip`, pointing away from `from`. */
export function drawArrowhead(ctx: Context2D, colour: string, from: Point, tip: Point): void {
  withSavedState(ctx, () => {
    ctx.translate(tip.x, tip.y);
    ctx.rotate(Math.atan2(tip.y - from.y, tip.x - from.x));
    fillPath(ctx, colour, new Path2D("M0 0-12 7V-7Z"));
  });
}

/** A fingertip that shows a newcomer the drag, over and over. */
export function drawFinger(ctx: Context2D, from: Point, to: Point): void {
  const phase = decorates() ? (performance.now() % 2_400) / 2_400 : 0.8;
  const at = between(from, to, easeOut((phase - 0.15) / 0.6));
  withSavedState(ctx, () => {
    ctx.globalAlpha = clamp(Math.min(phase, 1 - phase) * 8, 0, 1);
    strokePath(ctx, "#fffc", 2, pathOf([from, at], false), [2, 7]);
    oval(ctx, "#fff5", at.x, at.y, 19);
    oval(ctx, "#fff", at.x, at.y, 10);
  });
}
