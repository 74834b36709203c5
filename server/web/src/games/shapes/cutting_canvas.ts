import { type Cuts, cutPiece, judgeCuts, type Shapes } from "@stonecutter/client/shapes";
import { drawFinger } from "../../stage/drawing";
import { between, distance, easeOut, mix, type Point } from "../../stage/geometry";
import { type Context2D, type Drag, type Size, Surface } from "../../stage/surface";
import {
  drawBackdrop,
  drawCutLine,
  drawGoal,
  drawOffcut,
  drawPiece,
  drawSparkles,
  shadeOffcut,
} from "./drawing";
import { radiusOf, StoneViewport } from "./viewport";

type Line = Cuts["lines"][number];

export const uncut: Cuts = { lines: [], rotation: 0, scale: 1000 };
export const cutMilliseconds = 550;
const sparkleMilliseconds = 900;
// A shorter drag, in pixels, is a tap.
const shortestDrag = 14;

const shifted = (polygon: Point[], by: Point) =>
  polygon.map(({ x, y }) => ({ x: x + by.x, y: y + by.y }));

/** The stone and its goal on a canvas, and the dragging of a line across them. */
export class CuttingCanvas {
  readonly surface: Surface;
  /** A cut that is being drawn, and the stretch of it to show, in the piece's frame. */
  pendingCut?: { line: Line; from: Point; to: Point };
  showsHint = false;
  showsGoal = true;
  private made = uncut;
  private piece: Point[];
  /** Where the piece's centre lies in the uncut stone. */
  private origin = { x: 0, y: 0 };
  private lastCut?: { at: number; stone: Point[]; centre: Point };
  private wonAt?: number;

  constructor(
    private readonly level: Shapes,
    scope: AbortSignal,
  ) {
    this.piece = level.start;
    const label = "Shapes. Drag a line across the stone to cut it.";
    this.surface = new Surface(label, scope, (ctx, size) => this.draw(ctx, size));
  }

  get cuts(): Cuts {
    return this.made;
  }

  verdict() {
    return judgeCuts(this.level, this.made);
  }

  reset(cuts = uncut): void {
    this.made = { ...cuts, lines: [] };
    this.piece = this.level.start;
    this.origin = { x: 0, y: 0 };
    for (const line of cuts.lines) this.cut(line);
    this.lastCut = this.wonAt = this.pendingCut = undefined;
    this.surface.redraw();
  }

  place(rotation: number, scale: number): void {
    this.made = { ...this.made, rotation, scale };
    this.surface.redraw();
  }

  cut(line: Line): void {
    const { changed, centre, polygon } = this.after(line);
    this.made = { ...this.made, lines: [...this.made.lines, line] };
    if (changed) this.lastCut = { at: performance.now(), stone: this.piece, centre };
    this.piece = polygon;
    this.origin = { x: this.origin.x + centre.x, y: this.origin.y + centre.y };
    this.surface.redraw();
  }

  celebrate(): void {
    this.wonAt = performance.now();
    this.surface.redraw();
  }

  /** Follows a drag, and hands over its line if that would take something off. */
  drawLine(from: Point, done: (line: Line | undefined) => void): Drag {
    // The stone must not be sliding under the line.
    this.lastCut = undefined;
    const viewport = this.viewportOf(this.surface.size);
    const inLevel = (point: Point) => {
      const { x, y } = viewport.toLevel(point);
      // Far outside the canvas, a point could pass the rules' limit.
      const shrink = Math.min(1, 200_000 / Math.max(Math.abs(x), Math.abs(y)));
      return { x: Math.round(x * shrink), y: Math.round(y * shrink) };
    };
    return {
      move: (to) => {
        const line = { a: inLevel(from), b: inLevel(to) };
        const long = distance(from, to) >= shortestDrag && distance(line.a, line.b) > 0;
        this.pendingCut = long ? { line, from: line.a, to: line.b } : undefined;
      },
      end: (completed) => {
        const line = this.pendingCut?.line;
        this.pendingCut = undefined;
        if (completed && line) done(this.after(line).changed ? line : undefined);
      },
    };
  }

  private after(line: Line) {
    return cutPiece(this.level, { ...uncut, lines: [...this.made.lines, line] });
  }

  /** It closes in as the stone gets smaller. `settled` is how far it has, since the last cut. */
  private viewportOf(size: Size, settled = 1): StoneViewport {
    const { rotation, scale } = this.made;
    const radius = mix(radiusOf(this.lastCut?.stone ?? this.piece), radiusOf(this.piece), settled);
    const grown = radius * Math.max(1, scale / 1000);
    return StoneViewport.fitting(size, this.level.goal, grown).placed(rotation, scale);
  }

  private draw(ctx: Context2D, size: Size): boolean {
    const now = performance.now();
    const { lastCut, pendingCut, wonAt } = this;
    const age = lastCut ? (now - lastCut.at) / cutMilliseconds : 1;
    const viewport = this.viewportOf(size, easeOut(age));
    const onScreen = (polygon: Point[]) => polygon.map((point) => viewport.toScreen(point));
    // What stays slides from where it was cut to the centre.
    const slide = between({ x: 0, y: 0 }, lastCut?.centre ?? this.origin, 1 - easeOut(age));

    drawBackdrop(ctx, size);
    if (lastCut && age < 1) {
      const [middle, kept] = [viewport.toScreen({ x: 0, y: 0 }), viewport.toScreen(lastCut.centre)];
      const push = 70 / (distance(middle, kept) || 1);
      const away = { x: (middle.x - kept.x) * push, y: (middle.y - kept.y) * push };
      drawOffcut(
        ctx,
        onScreen(lastCut.stone),
        onScreen(shifted(this.piece, lastCut.centre)),
        away,
        age,
      );
    }
    const reach = radiusOf(this.level.start);
    const grain = ({ x, y }: Point) =>
      viewport.toScreen({
        x: x * reach - this.origin.x + slide.x,
        y: y * reach - this.origin.y + slide.y,
      });
    const outline = onScreen(shifted(this.piece, slide));
    drawPiece(ctx, size, outline, wonAt !== undefined, grain);
    if (pendingCut) {
      const { changed, centre, polygon } = this.after(pendingCut.line);
      if (changed) shadeOffcut(ctx, outline, onScreen(shifted(polygon, centre)));
    }
    const upright = viewport.placed(0, 1000);
    if (this.showsGoal)
      drawGoal(
        ctx,
        this.level.goal.map((point) => upright.toScreen(point)),
      );
    if (pendingCut) {
      drawCutLine(ctx, size, viewport.toScreen(pendingCut.from), viewport.toScreen(pendingCut.to));
    } else if (this.showsHint) {
      drawFinger(
        ctx,
        upright.toScreen({ x: 0.1 * reach, y: 0.8 * reach }),
        upright.toScreen({ x: 0.7 * reach, y: -0.7 * reach }),
      );
    }
    const glow = wonAt === undefined ? 1 : (now - wonAt) / sparkleMilliseconds;
    if (glow < 1) drawSparkles(ctx, size, glow);
    return age < 1 || glow < 1 || this.showsHint;
  }
}
