import { type Cuts, cutPiece, judgeCuts, type Shapes } from "@stonecutter/client/shapes";
import { drawFinger } from "../../stage/drawing";
import { between, distance, easeOut, mix, type Point } from "../../stage/geometry";
import { type Drag, shortestDrag } from "../../stage/gestures";
import { decorates } from "../../stage/motion";
import { type Context2D, type Size, Surface } from "../../stage/surface";
import {
  drawBackdrop,
  drawCutLine,
  drawGhost,
  drawGoal,
  drawHandles,
  drawOffcut,
  drawPiece,
  drawSparkles,
  shadeOffcut,
} from "./drawing";
import { handlesOf } from "./placing";
import { radiusOf, StoneViewport } from "./viewport";

export type Line = Cuts["lines"][number];

export const uncut: Cuts = { lines: [], rotation: 0, scale: 1000 };
export const cutMilliseconds = 550;
const sparkleMilliseconds = 900;

const shifted = (polygon: Point[], by: Point) =>
  polygon.map(({ x, y }) => ({ x: x + by.x, y: y + by.y }));

/** The stone and its goal on a canvas, and the dragging of a line across them. */
export class CuttingCanvas {
  readonly surface: Surface;
  /** A cut that is being drawn, and the stretch of it to show, in the piece's frame. */
  pendingCut?: { line: Line; from: Point; to: Point };
  /** A finger shows how to begin these cuts, or just how to drag if they do nothing. */
  hint?: Cuts;
  /** Where the part that a pending cut keeps would come to lie. */
  showsGhost = false;
  showsHandles = false;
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
    const label = "Shapes. Drag a line across the stone, or use the arrow keys and the space bar.";
    this.surface = new Surface(label, scope, (ctx, size) => this.draw(ctx, size));
  }

  get cuts(): Cuts {
    return this.made;
  }

  verdict() {
    return judgeCuts(this.level, this.made);
  }

  /** The verdict if the pending cut were made, where a ghost may tell it. */
  ghostVerdict() {
    const { made, pendingCut } = this;
    if (!this.showsGhost || !pendingCut) return undefined;
    return judgeCuts(this.level, { ...made, lines: [...made.lines, pendingCut.line] });
  }

  handles(size = this.surface.size, viewport = this.viewportOf(size)) {
    const { rotation, scale } = this.made;
    const radius = (radiusOf(this.piece) * viewport.zoom * scale) / 1000;
    return handlesOf(size, radius, rotation, this.level);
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
    this.dropLine();
  }

  cut(line: Line): void {
    const { changed, centre, polygon } = this.after(line);
    this.made = { ...this.made, lines: [...this.made.lines, line] };
    if (changed && decorates()) this.lastCut = { at: performance.now(), stone: this.piece, centre };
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
    this.showLine(from, from);
    return {
      move: (to) => this.showLine(from, to),
      end: (completed) => (completed ? this.finishLine(done) : this.dropLine()),
    };
  }

  /** Makes the line through two points of the screen the pending cut, if they are far enough apart. */
  showLine(from: Point, to: Point): void {
    // The stone must not be sliding under the line.
    this.lastCut = undefined;
    const viewport = this.viewportOf(this.surface.size);
    const inLevel = (point: Point) => {
      const { x, y } = viewport.toLevel(point);
      // Far outside the canvas, a point could pass the rules' limit.
      const shrink = Math.min(1, 200_000 / Math.max(Math.abs(x), Math.abs(y)));
      return { x: Math.round(x * shrink), y: Math.round(y * shrink) };
    };
    const line = { a: inLevel(from), b: inLevel(to) };
    const long = distance(from, to) >= shortestDrag && distance(line.a, line.b) > 0;
    this.pendingCut = long ? { line, from: line.a, to: line.b } : undefined;
    this.surface.redraw();
  }

  finishLine(done: (line: Line | undefined) => void): void {
    const line = this.pendingCut?.line;
    this.dropLine();
    if (line) done(this.after(line).changed ? line : undefined);
  }

  dropLine(): void {
    this.pendingCut = undefined;
    this.surface.redraw();
  }

  /** The stretch of a line that passes the stone, wherever its two points were given. */
  across({ a = { x: 0, y: 0 }, b = { x: 0, y: 0 } }: Line): [Point, Point] {
    const length = distance(a, b);
    const nearest = -(a.x * (b.x - a.x) + a.y * (b.y - a.y)) / length ** 2;
    const half = (0.9 * radiusOf(this.piece)) / length;
    return [between(a, b, nearest - half), between(a, b, nearest + half)];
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
    const kept = pendingCut && this.after(pendingCut.line);
    if (kept?.changed) shadeOffcut(ctx, outline, onScreen(shifted(kept.polygon, kept.centre)));
    const upright = viewport.placed(0, 1000);
    const goal = this.level.goal.map((point) => upright.toScreen(point));
    if (this.showsGoal) drawGoal(ctx, goal);
    const ghost = kept?.changed && this.ghostVerdict();
    if (ghost)
      drawGhost(ctx, size, onScreen(kept.polygon), viewport.toScreen(kept.centre), ghost.won);
    if (pendingCut) {
      drawCutLine(ctx, size, viewport.toScreen(pendingCut.from), viewport.toScreen(pendingCut.to));
    } else {
      if (this.showsHandles) drawHandles(ctx, this.handles(size, viewport));
      if (this.hint) drawFinger(ctx, ...this.hintedDrag(this.hint, viewport));
    }
    const glow = wonAt === undefined || !decorates() ? 1 : (now - wonAt) / sparkleMilliseconds;
    if (glow < 1) drawSparkles(ctx, size, glow);
    return age < 1 || glow < 1 || (this.hint !== undefined && decorates());
  }

  private hintedDrag({ lines: [line], rotation }: Cuts, viewport: StoneViewport): [Point, Point] {
    const { size } = viewport;
    const { ring, handles } = this.handles(size, viewport);
    const [turned] = handlesOf(size, ring, rotation, this.level).handles;
    if (!line && rotation !== 0 && handles[0] && turned) return [handles[0].at, turned.at];
    const reach = radiusOf(this.piece);
    const anyLine = {
      a: { x: -0.1 * reach, y: 0.8 * reach },
      b: { x: -0.7 * reach, y: -0.7 * reach },
    };
    const [from, to] = this.across(line ?? anyLine);
    return [viewport.toScreen(from), viewport.toScreen(to)];
  }
}
