import type { Point } from "../games/shapes/rules";
import type { Pen } from "./surface";

export const clamp = (value: number, low: number, high: number) =>
  Math.min(high, Math.max(low, value));
export const mix = (from: number, to: number, share: number) => from + (to - from) * share;
export const easeOut = (share: number) => 1 - (1 - clamp(share, 0, 1)) ** 3;
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a: Point, b: Point, share: number) => ({
  x: mix(a.x, b.x, share),
  y: mix(a.y, b.y, share),
});

/** From 0 to 1, and always the same for a seed, so that decoration does not flicker. */
export function scatter(seed: number): number {
  const wave = Math.sin(seed * 127.1 + 311.7) * 43_758.5453;
  return wave - Math.floor(wave);
}

/** Runs `draw` and then puts the pen's state back. */
export function scoped(pen: Pen, draw: () => void): void {
  pen.save();
  draw();
  pen.restore();
}

export function oval(pen: Pen, colour: string, x: number, y: number, rx: number, ry = rx): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, rx, ry, 0, 0, 2 * Math.PI);
  pen.fill();
}

export function pathOf(points: Point[], closed = true): Path2D {
  const path = new Path2D();
  for (const { x, y } of points) path.lineTo(x, y);
  if (closed) path.closePath();
  return path;
}

export function fillPath(pen: Pen, style: string | CanvasGradient, path: Path2D): void {
  pen.fillStyle = style;
  pen.fill(path, "evenodd");
}

export function strokePath(
  pen: Pen,
  colour: string,
  width: number,
  path: Path2D,
  dashes: number[] = [],
): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
}

export function gradient(pen: Pen, from: Point, to: Point, ...colours: string[]): CanvasGradient {
  const made = pen.createLinearGradient(from.x, from.y, to.x, to.y);
  for (const [i, colour] of colours.entries()) made.addColorStop(i / (colours.length - 1), colour);
  return made;
}

/** A fingertip that shows a newcomer the drag, over and over. */
export function drawFinger(pen: Pen, from: Point, to: Point): void {
  const phase = (performance.now() % 2_400) / 2_400;
  const at = between(from, to, easeOut((phase - 0.15) / 0.6));
  scoped(pen, () => {
    pen.globalAlpha = clamp(Math.min(phase, 1 - phase) * 8, 0, 1);
    strokePath(pen, "#fffc", 2, pathOf([from, at], false), [2, 7]);
    oval(pen, "#fff5", at.x, at.y, 19);
    oval(pen, "#fff", at.x, at.y, 10);
  });
}
