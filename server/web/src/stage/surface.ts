import { h } from "../ui/dom";
import type { Point } from "./geometry";
import { type Drag, Gestures, type Pinch } from "./gestures";

export type Context2D = CanvasRenderingContext2D;

export interface Size {
  width: number;
  height: number;
}

/** A canvas that fills its box sharply and redraws itself. */
export class Surface {
  readonly canvas = h("canvas", { tabIndex: -1 });
  private gestures?: Gestures;
  private stale = true;
  private measured: Size = { width: 0, height: 0 };

  /** `draw` returns whether the picture is still moving. */
  constructor(
    label: string,
    private readonly scope: AbortSignal,
    draw: (ctx: Context2D, size: Size) => boolean,
  ) {
    const { canvas } = this;
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", label);
    const ctx = canvas.getContext("2d");
    if (!ctx) throw new Error("this browser cannot draw on a canvas");
    const paint = () => {
      const { width, height } = this.measured;
      if (width === 0 || height === 0) return;
      ctx.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
      ctx.clearRect(0, 0, width, height);
      ctx.lineCap = ctx.lineJoin = "round";
      this.stale = draw(ctx, this.measured);
    };
    const observer = new ResizeObserver(() => {
      this.gestures?.cancelIfResized();
      this.measured = this.size;
      const density = Math.min(devicePixelRatio, 2.5);
      canvas.width = Math.round(this.measured.width * density);
      canvas.height = Math.round(this.measured.height * density);
      paint();
    });
    observer.observe(canvas);
    const frame = () => {
      if (scope.aborted) return observer.disconnect();
      if (this.stale) paint();
      requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
  }

  get size(): Size {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  redraw(): void {
    this.stale = true;
  }

  /** `begin` may decline a press by returning nothing. One pointer drags at a time. */
  onDrag(begin: (from: Point) => Drag | undefined): void {
    this.takeInput().beginDrag = begin;
  }

  onPinch(begin: (a: Point, b: Point) => Pinch | undefined): void {
    this.takeInput().beginPinch = begin;
  }

  cancelGesture(): void {
    this.gestures?.cancel();
  }

  /** Until this, the canvas is a picture, which a finger may scroll past. */
  private takeInput(): Gestures {
    const { canvas } = this;
    canvas.tabIndex = 0;
    canvas.setAttribute("role", "application");
    canvas.classList.add("draggable");
    this.gestures ??= new Gestures(canvas, this.scope, () => this.redraw());
    return this.gestures;
  }
}
