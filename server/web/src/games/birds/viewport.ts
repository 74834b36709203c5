import { arena, type Bird } from "@stonecutter/client/birds";
import { clamp, type Point } from "../../stage/geometry";
import type { Size } from "../../stage/surface";

/** A part of the arena, from the ground up. */
export interface Area {
  left: number;
  right: number;
  top: number;
}

// Room for a bird's beak and tail, and for the drawn pouch.
const margin = 70_000;
const pouchEdge = 40_000;
// A small level is enlarged until a bird is 48 pixels across.
const closestScale = 0.0006;
// In pixels, as the styles have them: the gauge lies over an upright sky, and else below the ground.
const gaugeAbove = 72;
const gaugeBelow = 52;
const labelHeight = 12;
// A second picture of the birds is worth its room only if it is this much larger.
const leastZoom = 1.3;

/** The box round every lane. */
function flockOf(birds: Bird[]) {
  const xs = birds.flatMap(({ x, left, right, speed }) => (speed === 0 ? [x] : [left, right]));
  const ys = birds.map(({ y }) => y);
  return {
    left: Math.min(...xs) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.min(...ys) - margin,
    top: Math.max(...ys) + margin,
  };
}

/** All that matters in a level: every lane, and the slingshot or else all to the right of `from`. */
export function areaOf(birds: Bird[], from = 0): Area {
  const { left, right, top } = flockOf(birds);
  return {
    left: Math.min(Math.max(pouchEdge, from), left),
    right: Math.max(arena.corner, right),
    top: Math.max(arena.corner, top),
  };
}

export const isUpright = ({ width, height }: Size) => height >= width;

/** Where the arena lies on a canvas, at one scale both ways. Scenery fills the rest. */
export class ArenaViewport {
  /** Pixels to a unit. */
  readonly scale: number;
  readonly left: number;
  readonly ground: number;
  /** The pixels of drag that give the fastest shot. It is the same for every level. */
  readonly fullPull: number;

  /** It shows the whole arena, or else closes in on `area` and leaves room to pull and for the gauge. */
  constructor(
    readonly size: Size,
    area?: Area,
  ) {
    const { width, height } = size;
    const whole = Math.min(width / arena.width, (height * 0.94) / arena.height);
    this.fullPull = clamp(arena.width * whole * 0.14, 130, 220);
    if (area) {
      const upright = isUpright(size);
      this.ground = height - (upright ? clamp(height * 0.26, 90, 190) : gaugeBelow);
      const sky = Math.max(1, this.ground - (upright ? gaugeAbove : 0));
      const closest = Math.max(closestScale, Math.min(whole, sky / arena.height));
      this.scale = Math.min(closest, width / (area.right - area.left), sky / area.top);
    } else {
      this.scale = whole;
      this.ground = Math.min(height * 0.94, height * 0.6 + arena.height * whole * 0.4);
    }
    const spare = width - arena.width * this.scale;
    const middle = area ? (area.left + area.right) / 2 : arena.width / 2;
    this.left = spare >= 0 ? spare / 2 : clamp(width / 2 - middle * this.scale, spare, 0);
  }

  toScreen({ x, y }: Point): Point {
    return { x: this.left + x * this.scale, y: this.ground - y * this.scale };
  }

  shows({ x, y }: Point): boolean {
    return x >= 0 && x <= this.size.width && y >= 0;
  }
}

/**
 * Birds that are far from the slingshot come out small on an upright screen, under an empty sky. This is
 * the box there that shows them again, `zoom` times as large, around the point `centre` of the first picture.
 */
export function closeUpOf(viewport: ArenaViewport, birds: Bird[]) {
  if (!isUpright(viewport.size)) return undefined;
  const { left, right, bottom, top } = flockOf(birds);
  const floor = viewport.toScreen({ x: 0, y: areaOf(birds).top }).y;
  const box = { x: 8, y: gaugeAbove, width: viewport.size.width - 16, height: floor - gaugeAbove };
  const scale = Math.min(
    closestScale,
    box.width / (right - left),
    (box.height - 2 * labelHeight) / (top - bottom),
  );
  const zoom = scale / viewport.scale;
  const centre = viewport.toScreen({ x: (left + right) / 2, y: (bottom + top) / 2 });
  return zoom >= leastZoom ? { box, zoom, centre } : undefined;
}
