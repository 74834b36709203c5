import { clamp, distance, type Point } from "../../stage/geometry";
import type { Drag, Pinch } from "../../stage/gestures";
import { arrows, isAction, keyLegend, onKeys } from "../../stage/keys";
import type { CuttingCanvas, Line } from "./cutting_canvas";
import { type Freedoms, followed, handleReach, type Placement, stepped } from "./placing";

/** What a stage allows its controls, and hears from them. */
export interface Cutter {
  isOpen(): boolean;
  mayCut(): boolean;
  /** With nothing, if the line would take nothing off. */
  cut(line: Line | undefined): void;
  /** Called all through a gesture, and `placed` at the end of one that turned or resized. */
  moved(): void;
  placed(): void;
}

// A held key goes this many steps at a time.
const heldSteps = 3;

/** Cutting, turning and resizing, by a pointer, two fingers or keys. No gesture does both. */
export class Controls {
  readonly legend: HTMLElement;
  /** The keys' line: degrees from upright, and hundredths of the way from the centre to the edge. */
  private blade = { angle: 0, offset: 0 };
  private dragging = false;

  constructor(
    private readonly cutting: CuttingCanvas,
    private readonly free: Freedoms,
    private readonly cutter: Cutter,
    scope: AbortSignal,
  ) {
    onKeys(cutting.surface.canvas, scope, (event) => this.press(event));
    const entries: Parameters<typeof keyLegend> = [
      [["←", "→"], "move the line"],
      [["↑", "↓"], "tilt it"],
      [["Space"], "cut"],
    ];
    if (free.rotate) entries.push([["Shift", "←", "→"], "turn"]);
    if (free.scale) entries.push([["Shift", "↑", "↓"], "resize"]);
    this.legend = keyLegend(...entries);
  }

  /** Until this, a finger may scroll past the canvas. */
  takePointers(): void {
    const { surface } = this.cutting;
    surface.onDrag((from) => (this.cutter.isOpen() ? this.drag(from) : undefined));
    surface.onPinch((a, b) => (this.cutter.isOpen() ? this.place([a, b], this.free) : undefined));
  }

  private drag(from: Point): Drag | undefined {
    const { centre, handles } = this.cutting.handles();
    const kind = handles.find(({ at }) => distance(at, from) <= handleReach)?.kind;
    if (kind) {
      const free = { rotate: kind === "rotate", scale: kind === "scale" };
      const placing = this.place([centre, from], free);
      return placing && { move: (to) => placing.move(centre, to), end: placing.end };
    }
    if (!this.cutter.mayCut()) return undefined;
    return this.watched(this.cutting.drawLine(from, (line) => this.cutter.cut(line)));
  }

  private place(was: [Point, Point], free: Freedoms): Pinch | undefined {
    if (!free.rotate && !free.scale) return undefined;
    const start = this.cutting.cuts;
    return this.watched({
      move: (a, b) => this.put(followed(start, was, [a, b], free)),
      end: (completed) => (completed ? this.cutter.placed() : this.put(start)),
    });
  }

  /** Keeps the keys off while a pointer is at work, and the stage's readings up to date. */
  private watched<T extends Point[]>(gesture: { move(...at: T): void; end: Drag["end"] }) {
    this.dragging = true;
    return {
      move: (...at: T) => {
        gesture.move(...at);
        this.cutter.moved();
      },
      end: (completed: boolean) => {
        this.dragging = false;
        gesture.end(completed);
        this.cutter.moved();
      },
    };
  }

  private put({ rotation, scale }: Placement): void {
    this.cutting.place(rotation, scale);
  }

  private press(event: KeyboardEvent): boolean {
    const { cutting, cutter, free } = this;
    if (!cutter.isOpen() || this.dragging) return false;
    const arrow = arrows[event.key];
    const steps = event.repeat ? heldSteps : 1;
    if (arrow && event.shiftKey) {
      const [turns, sizes] = [free.rotate ? arrow.right : 0, free.scale ? arrow.up : 0];
      this.put(stepped(cutting.cuts, turns * steps, sizes * steps));
      cutter.placed();
    } else if (arrow) {
      if (cutter.mayCut()) this.moveBlade(arrow.right * steps, arrow.up * steps);
    } else if (event.key === "Escape") {
      cutting.dropLine();
    } else if (!isAction(event)) {
      return false;
    } else if (!event.repeat) {
      cutting.finishLine((line) => cutter.cut(line));
    }
    cutter.moved();
    return true;
  }

  private moveBlade(right: number, up: number): void {
    const { width, height } = this.cutting.surface.size;
    const before = this.cutting.pendingCut ? this.blade : { angle: 0, offset: 0 };
    // Tilted past level, the line's right would be the screen's left.
    const flip = Math.abs(before.angle + up) > 90 ? -1 : 1;
    const angle = before.angle + up - (flip < 0 ? 180 * Math.sign(up) : 0);
    const offset = clamp(flip * before.offset + right, -100, 100);
    this.blade = { angle, offset };
    const half = Math.min(width, height) / 2;
    const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
    const at = (along: number) => ({
      x: width / 2 + half * ((offset / 100) * cos + along * sin),
      y: height / 2 + half * (along * cos - (offset / 100) * sin),
    });
    this.cutting.showLine(at(-0.7), at(0.7));
  }
}
