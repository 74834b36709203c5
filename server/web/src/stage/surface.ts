import { h } from "../ui/dom";
import type { Point } from "./geometry";

export type Context2D = CanvasRenderingContext2D;

export interface Size {
  width: number;
  height: number;
}

/** Points are in CSS pixels from the canvas's top left. */
export interface Drag {
  move(to: Point): void;
  /** `completed` is false if the browser took the pointer away, or Escape was pressed. */
  end(completed: boolean): void;
}

/** A canvas that fills its box sharply and redraws itself. */
export class Surface {
  readonly canvas = h("canvas", { tabIndex: 0 });
  private stale = true;
  private measured: Size = { width: 0, height: 0 };

  /** `draw` returns whether the picture is still moving. */
  constructor(label: string, scope: AbortSignal, draw: (ctx: Context2D, size: Size) => boolean) {
    const { canvas } = this;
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
    const { canvas } = this;
    let held: { pointer: number; drag: Drag } | undefined;
    const pointOf = (event: PointerEvent) => {
      const box = canvas.getBoundingClientRect();
      return { x: event.clientX - box.left, y: event.clientY - box.top };
    };
    const end = (completed: boolean) => {
      const drag = held?.drag;
      held = undefined;
      drag?.end(completed);
      this.redraw();
    };
    canvas.classList.add("draggable");
    canvas.onpointerdown = (event) => {
      const drag = held || event.button !== 0 ? undefined : begin(pointOf(event));
      if (!drag) return;
      held = { pointer: event.pointerId, drag };
      canvas.setPointerCapture(event.pointerId);
      this.redraw();
    };
    canvas.onpointermove = (event) => {
      if (event.pointerId !== held?.pointer) return;
      held.drag.move(pointOf(event));
      this.redraw();
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (event.pointerId === held?.pointer) end(event.type === "pointerup");
    };
    canvas.addEventListener("keydown", (event) => event.key === "Escape" && end(false));
  }
}
