import { arena } from "@stonecutter/client/birds";
import { clamp, type Point } from "../../stage/geometry";
import type { Size } from "../../stage/surface";

/** Where the arena lies on a canvas. Scenery fills the rest, which leaves room to pull. */
export class ArenaViewport {
  /** Pixels to a unit. */
  readonly scale: number;
  readonly left: number;
  readonly ground: number;
  /** The pixels of drag that give the fastest shot. */
  readonly fullPull: number;

  constructor(readonly size: Size) {
    this.scale = Math.min(size.width / arena.width, (size.height * 0.94) / arena.height);
    const height = arena.height * this.scale;
    this.left = (size.width - arena.width * this.scale) / 2;
    this.ground = Math.min(size.height * 0.94, height + (size.height - height) * 0.6);
    this.fullPull = clamp(arena.width * this.scale * 0.14, 130, 220);
  }

  toScreen({ x, y }: Point): Point {
    return { x: this.left + x * this.scale, y: this.ground - y * this.scale };
  }

  toArena({ x, y }: Point): Point {
    return { x: (x - this.left) / this.scale, y: (this.ground - y) / this.scale };
  }
}
