import { between, distance, fillPath, oval, pathOf, strokePath } from "../../stage/drawing";
import { type Drag, type Pen, type Size, Surface } from "../../stage/surface";
import { drawBench } from "./drawing";
import type { Point } from "./rules";
import { BenchView } from "./viewport";

// The units from the middle of the canvas to its nearer edge.
const reach = 32_000;
// In pixels.
const handleReach = 16;

const viewOf = (size: Size) => new BenchView(size, Math.min(size.width, size.height) / 2 / reach);

/** Draws a polygon corner by corner. */
export class OutlineEditor {
  readonly surface: Surface;
  private selected?: number;

  constructor(
    readonly corners: Point[],
    private readonly changed: () => void,
    scope: AbortSignal,
  ) {
    this.surface = new Surface("The stone's outline", scope, (pen, size) => this.draw(pen, size));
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
    const corners = this.corners.map((corner) => viewOf(size).toScreen(corner));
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
    const onBench = (point: Point) => {
      const { x, y } = viewOf(size).toBench(point);
      return { x: Math.round(x / 100) * 100, y: Math.round(y / 100) * 100 };
    };
    let index = near(corners);
    if (index < 0) {
      index = near(middles) + 1 || corners.length;
      this.corners.splice(index, 0, onBench(from));
      this.edited(index);
    }
    this.selected = index;
    const move = (to: Point) => {
      this.corners[index] = onBench(to);
      this.edited(index);
    };
    return { move, end: () => {} };
  }

  private draw(pen: Pen, size: Size): boolean {
    const { corners, middles } = this.onScreen(size);
    drawBench(pen, size);
    fillPath(pen, "#2fb9ae8c", pathOf(corners));
    strokePath(pen, "#7ff0d4", 2, pathOf(corners));
    for (const { x, y } of middles) oval(pen, "#7ff0d4", x, y, 3.5);
    for (const [i, { x, y }] of corners.entries())
      oval(pen, i === this.selected ? "#ffc53d" : "#fff", x, y, 7);
    return false;
  }
}
