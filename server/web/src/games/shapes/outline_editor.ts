import { fillPath, oval, pathOf, strokePath } from "../../stage/drawing";
import { between, clamp, distance, type Point } from "../../stage/geometry";
import type { Drag } from "../../stage/gestures";
import { type Context2D, type Size, Surface } from "../../stage/surface";
import { button, note, row } from "../../ui/dom";
import { toast } from "../../ui/toast";
import { drawBackdrop } from "./drawing";
import type { ShapesDraft } from "./editor_draft";
import { StoneViewport } from "./viewport";

// The units from the middle of the canvas to its nearer edge, unless the stone needs more.
const leastReach = 32_000;
// In pixels, for a finger.
const handleReach = 22;
const mostCorners = 64;

const snapped = (value: number) => Math.round(value / 100) * 100;

/** Draws the stone corner by corner. */
export class OutlineEditor {
  readonly canvas: HTMLElement;
  readonly controls: HTMLElement[];
  private readonly surface: Surface;
  private readonly remove = button("Remove corner", () => this.removeCorner(), "small");
  private corners: Point[] = [];
  private selected = -1;
  /** It keeps still under a drag. */
  private heldViewport?: StoneViewport;

  constructor(
    private readonly changed: (corners: Point[], gesture?: symbol) => void,
    clear: () => void,
    scope: AbortSignal,
  ) {
    this.surface = new Surface("The stone's outline", scope, (ctx, size) => this.draw(ctx, size));
    this.surface.onDrag((from) => this.grab(from));
    this.canvas = this.surface.canvas;
    this.controls = [
      note(
        "Press to add a corner. Drag a corner, or the dot on a side. Any cuts are kept, and made again on the new stone.",
      ),
      row(this.remove, button("Clear", clear, "small")),
    ];
  }

  show({ corners }: ShapesDraft): void {
    // The mark would otherwise pass to whichever corner now has its number.
    if (!this.heldViewport && corners.length !== this.corners.length) this.selected = -1;
    this.corners = corners;
    this.remove.disabled = corners.length === 0;
    this.surface.redraw();
  }

  private removeCorner(): void {
    const corners = [...this.corners];
    corners.splice(this.selected, 1);
    this.changed(corners);
  }

  private viewportOf(size: Size): StoneViewport {
    const [across, up] = [size.width / 2, size.height / 2];
    const fits = this.corners.flatMap(({ x, y }) => [
      (across - handleReach / 2) / Math.abs(x),
      (up - handleReach / 2) / Math.abs(y),
    ]);
    const zoom = Math.min(Math.min(across, up) / leastReach, ...fits);
    return this.heldViewport ?? new StoneViewport(size, zoom);
  }

  private onScreen(size: Size) {
    const viewport = this.viewportOf(size);
    const corners = this.corners.map((corner) => viewport.toScreen(corner));
    const middles =
      corners.length < 3
        ? []
        : corners.map((corner, i) =>
            between(corner, corners[(i + 1) % corners.length] ?? corner, 0.5),
          );
    return { corners, middles };
  }

  /** A press takes a corner, or splits a side at its middle, or else adds a last corner. */
  private grab(from: Point): Drag | undefined {
    const { size } = this.surface;
    const { corners, middles } = this.onScreen(size);
    const gaps = [...corners, ...middles].map((point) => distance(point, from));
    const gap = Math.min(...gaps);
    const nearest = gap <= handleReach ? gaps.indexOf(gap) : undefined;
    const taken = nearest === undefined ? undefined : corners[nearest];
    if (!taken && corners.length >= mostCorners)
      return void toast(`A stone can have ${mostCorners} corners.`);
    const side = nearest === undefined ? corners.length - 1 : nearest - corners.length;
    const index = taken ? corners.indexOf(taken) : side + 1;

    const viewport = this.viewportOf(size);
    const [before, gesture] = [this.corners, Symbol()];
    const start = taken ?? from;
    const move = (to: Point) => {
      const { x, y } = viewport.toLevel({
        x: clamp(start.x + to.x - from.x, 0, size.width),
        y: clamp(start.y + to.y - from.y, 0, size.height),
      });
      const moved = [...before];
      moved.splice(index, taken ? 1 : 0, { x: snapped(x), y: snapped(y) });
      // A press that only picks a corner does not snap it to the grid.
      this.changed(taken && distance(from, to) < 1 ? before : moved, gesture);
    };
    this.heldViewport = viewport;
    this.selected = index;
    if (!taken) move(from);
    return {
      move,
      end: (completed) => {
        this.heldViewport = undefined;
        if (!completed) this.changed(before, gesture);
      },
    };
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
