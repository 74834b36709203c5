export interface Point {
  x: number;
  y: number;
}

export const clamp = (value: number, low: number, high: number) =>
  Math.min(high, Math.max(low, value));
export const mix = (from: number, to: number, share: number) => from + (to - from) * share;
export const easeOut = (share: number) => 1 - (1 - clamp(share, 0, 1)) ** 3;
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a: Point, b: Point, share: number) => ({
  x: mix(a.x, b.x, share),
  y: mix(a.y, b.y, share),
});
