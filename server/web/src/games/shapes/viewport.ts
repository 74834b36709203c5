import type { Point } from "../../stage/geometry";
import type { Size } from "../../stage/surface";

export const radiusOf = (polygon: Point[]) =>
  Math.max(...polygon.map(({ x, y }) => Math.hypot(x, y)));

/** Maps a frame of the rules, turned and scaled as in a move, to the middle of a canvas. */
export class StoneViewport {
  constructor(
    readonly size: Size,
    /** Pixels to a unit, before the move's own scale. */
    readonly zoom: number,
    private readonly rotation = 0,
    private readonly scale = 1000,
  ) {}

  /** The viewport that just holds the goal and a piece of this radius. */
  static fitting(size: Size, goal: Point[], radius: number) {
    const reach = Math.max(radiusOf(goal), radius);
    return new StoneViewport(size, (0.44 * Math.min(size.width, size.height)) / reach);
  }

  placed(rotation: number, scale: number): StoneViewport {
    return new StoneViewport(this.size, this.zoom, rotation, scale);
  }

  toScreen(point: Point): Point {
    const { x, y } = this.matrix().transformPoint(point);
    return { x, y };
  }

  toLevel(point: Point): Point {
    const { x, y } = this.matrix().inverse().transformPoint(point);
    return { x, y };
  }

  private matrix(): DOMMatrix {
    const factor = (this.zoom * this.scale) / 1000;
    return new DOMMatrix()
      .translate(this.size.width / 2, this.size.height / 2)
      .scale(factor, -factor)
      .rotate(this.rotation / 10);
  }
}
