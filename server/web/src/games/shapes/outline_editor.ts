import { fillPath, oval, pathOf, strokePath } from "../../stage/drawing";
import { between, distance, type Point } from "../../stage/geometry";
import { type Context2D, type Drag, type Size, Surface } from "../../stage/surface";
import { drawBackdrop } from "./drawing";
import { StoneViewport } from "./viewport";

// The units from the middle of the canvas to its nearer edge.
const reach = 32_000;
// In pixels.
const handleReach = 16;

const viewportOf = (size: Size) =>
  new StoneViewport(size, Math.min(size.width, size.height) / 2 / reach);

/** Draws a polygon corner by corner. */
export class OutlineEditor {
  readonly surface: Surface;
  private selected?: number;

  constructor(
    readonly corners: Point[],
    private readonly changed: () => void,
    scope: AbortSignal,
  ) {
    this.surface = new Surface("The stone's outline", scope, (ctx, size) => this.draw(ctx, size));
    this.surface.onDrag((from) => this.grab(from));
  }

  removeCorner(): void {
    this.corners.splice(this.selected ?? -1, 1);
    this.edited();
  }

  clear(): void {
    this.corners.length = 0;
    this.edited();
  }

  private edited(selected?: number): void {
    this.selected = selected;
    this.surface.redraw();
    this.changed();
  }

  private onScreen(size: Size) {
    const corners = this.corners.map((corner) => viewportOf(size).toScreen(corner));
    const middles =
      corners.length < 3
        ? []
        : corners.map((corner, i) =>
            between(corner, corners[(i + 1) % corners.length] ?? corner, 0.5),
          );
    return { corners, middles };
  }

  /** A press takes a corner, or splits a side at its middle, or else adds a last corner. */
  private grab(from: Point): Drag {
    const { size } = this.surface;
    const { corners, middles } = this.onScreen(size);
    const near = (points: Point[]) =>
      points.findIndex((point) => distance(point, from) <= handleReach);
    const inLevel = (point: Point) => {
      const { x, y } = viewportOf(size).toLevel(point);
      return { x: Math.round(x / 100) * 100, y: Math.round(y / 100) * 100 };
    };
    let index = near(corners);
    if (index < 0) {
      index = near(middles) + 1 || corners.length;
      this.corners.splice(index, 0, inLevel(from));
      this.edited(index);
    }
    this.selected = index;
    const move = (to: Point) => {
      this.corners[index] = inLevel(to);
      this.edited(index);
    };
    return { move, end: () => {} };
  }

  private draw(ctx: Context2D, size: Size): boolean {
    const { corners, middles } = this.onScreen(size);
    drawBackdrop(ctx, size);
    fillPath(ctx, "#2fb9ae8c", pathOf(corners));
    strokePath(ctx, "#7ff0d4", 2, pathOf(corners));
    for (const { x, y } of middles) oval(ctx, "#7ff0d4", x, y, 3.5);
    for (const [i, { x, y }] of corners.entries())
      oval(ctx, i === this.selected ? "#ffc53d" : "#fff", x, y, 7);
    return false;
  }
}
