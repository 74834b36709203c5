import type { Cuts, Shapes } from "@stonecutter/client/shapes";
import { clamp, distance, type Point } from "../../stage/geometry";
import type { Size } from "../../stage/surface";

/** How the piece is turned and resized, in the rules' tenths of a degree and thousandths. */
export type Placement = Pick<Cuts, "rotation" | "scale">;
export type Freedoms = Pick<Shapes, "rotate" | "scale">;

export const handleRadius = 18;
/** A press this near a handle takes it, so that a near miss does not cut. */
export const handleReach = 36;

/** The same turn, as at most half a circle either way. */
export const leastTurn = (rotation: number) =>
  Math.abs(rotation) <= 1800 ? rotation : rotation - 3600 * Math.round(rotation / 3600);

const scaleStep = (scale: number) => (scale < 500 ? 5 : 10);
const roundedTo = (step: number, value: number) => step * Math.round(value / step) || 0;
const wholeRotation = (rotation: number) => leastTurn(roundedTo(10, rotation));
const wholeScale = (scale: number) => clamp(roundedTo(scaleStep(scale), scale), 250, 4000);

// No hand can find exactly 0° or 100%, so what is near is taken for them.
export const snappedRotation = (rotation: number) =>
  Math.abs(leastTurn(rotation)) < 25 ? 0 : wholeRotation(rotation);
export const snappedScale = (scale: number) =>
  Math.abs(scale - 1000) < 25 ? 1000 : wholeScale(scale);

/** By keys, which reach every step: degrees clockwise, and steps larger. */
export const stepped = ({ rotation, scale }: Placement, turns: number, sizes: number) => ({
  rotation: turns ? wholeRotation(rotation - 10 * turns) : rotation,
  scale: sizes ? wholeScale(scale + scaleStep(scale) * sizes) : scale,
});

type Span = [Point, Point];

/** Turns and resizes as a span on the screen has: from the centre to a handle, or between fingers. */
export function followed(start: Placement, was: Span, now: Span, free: Freedoms): Placement {
  const bearing = ([a, b]: Span) => (Math.atan2(a.y - b.y, b.x - a.x) * 1800) / Math.PI;
  const turned = start.rotation + bearing(now) - bearing(was);
  const resized = (start.scale * distance(...now)) / Math.max(1, distance(...was));
  return {
    rotation: free.rotate ? snappedRotation(turned) : start.rotation,
    scale: free.scale ? snappedScale(resized) : start.scale,
  };
}

/** The handles lie on a ring just outside the piece, whose radius is in pixels, and turn with it. */
export function handlesOf(
  { width, height }: Size,
  radius: number,
  rotation: number,
  free: Freedoms,
) {
  const centre = { x: width / 2, y: height / 2 };
  const ring = Math.max(radius + handleRadius + 2, 3 * handleRadius);
  const within = (value: number, size: number) => clamp(value, handleRadius, size - handleRadius);
  const bearings = { rotate: 45, scale: -45 };
  const handles = (["rotate", "scale"] as const)
    .filter((kind) => free[kind])
    .map((kind) => {
      const angle = ((bearings[kind] + rotation / 10) * Math.PI) / 180;
      const at = {
        x: within(centre.x + ring * Math.cos(angle), width),
        y: within(centre.y - ring * Math.sin(angle), height),
      };
      return { kind, at, angle };
    });
  return { centre, ring, handles };
}
