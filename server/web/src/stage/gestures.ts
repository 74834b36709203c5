import { distance, type Point } from "./geometry";

/** Points are in CSS pixels from the canvas's top left. */
export interface Drag {
  move(to: Point): void;
  /** `completed` is false unless the player let go, with nothing else happening meanwhile. */
  end(completed: boolean): void;
}

/** Two fingers. It is completed when either is lifted. */
export interface Pinch {
  move(a: Point, b: Point): void;
  end(completed: boolean): void;
}

/** In pixels. A finger that taps may skid nearly this far. */
export const shortestDrag = 24;
const doubleTap = { milliseconds: 350, pixels: 48 };

// These follow the whole page, since a double tap may begin on a button that then gives way to a stage.
let lastPress: Point | undefined;
let lastTap: (Point & { at: number }) | undefined;
addEventListener("pointerdown", ({ x, y }) => (lastPress = { x, y }), true);
addEventListener(
  "pointerup",
  ({ x, y, timeStamp }) => {
    const tapped = lastPress && distance(lastPress, { x, y }) < shortestDrag;
    lastTap = tapped ? { x, y, at: timeStamp } : undefined;
  },
  true,
);

const isSecondTap = (press: PointerEvent) =>
  press.pointerType === "touch" &&
  lastTap !== undefined &&
  press.timeStamp - lastTap.at < doubleTap.milliseconds &&
  distance(press, lastTap) < doubleTap.pixels;

/** Tells drags and pinches on a canvas from accidents. Whatever interrupts one cancels it. */
export class Gestures {
  /** Either may decline by returning nothing. */
  beginDrag?: (from: Point) => Drag | undefined;
  beginPinch?: (a: Point, b: Point) => Pinch | undefined;
  private readonly pointers = new Map<number, Point>();
  private held?: { gesture: Drag | Pinch; touch: boolean; size: string };

  constructor(
    private readonly canvas: HTMLCanvasElement,
    signal: AbortSignal,
    private readonly changed: () => void,
  ) {
    const cancel = () => this.cancel();
    const early = { signal, capture: true };
    // A second finger counts wherever it lands.
    addEventListener("pointerdown", cancel, early);
    addEventListener("keydown", ({ key }) => key === "Escape" && cancel(), early);
    addEventListener("contextmenu", (event) => this.openMenu(event), early);
    addEventListener("blur", cancel, { signal });
    document.addEventListener("visibilitychange", cancel, { signal });
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointermove = (event) => this.move(event);
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"] as const) {
      canvas.addEventListener(type, ({ pointerId }) => {
        if (this.pointers.delete(pointerId)) this.end(type === "pointerup" && !this.resized);
      });
    }
  }

  /** The pointers that are down do nothing more until they are pressed again. */
  cancel(): void {
    this.end(false);
  }

  /** The picture has moved under the pointer, so the gesture no longer means what it did. */
  cancelIfResized(): void {
    if (this.resized) this.cancel();
  }

  private get size(): string {
    return `${this.canvas.clientWidth} ${this.canvas.clientHeight}`;
  }

  private get resized(): boolean {
    return this.held !== undefined && this.held.size !== this.size;
  }

  private pointOf(event: PointerEvent): Point {
    const box = this.canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  private press(event: PointerEvent): void {
    if (event.button !== 0) return;
    if (event.isPrimary) this.pointers.clear();
    const at = this.pointOf(event);
    const [other, ...more] = this.pointers.values();
    this.pointers.set(event.pointerId, at);
    this.canvas.setPointerCapture(event.pointerId);
    let gesture: Drag | Pinch | undefined;
    if (other && more.length === 0) gesture = this.beginPinch?.(other, at);
    else if (event.isPrimary && !isSecondTap(event)) gesture = this.beginDrag?.(at);
    this.held = gesture && { gesture, touch: event.pointerType === "touch", size: this.size };
    this.changed();
  }

  private move(event: PointerEvent): void {
    if (!this.pointers.has(event.pointerId)) return;
    const at = this.pointOf(event);
    this.pointers.set(event.pointerId, at);
    // A mouse's second button comes as a move, not as a press.
    if (event.pointerType === "mouse" && event.buttons !== 1) this.cancel();
    const [a = at, b = at] = this.pointers.values();
    this.held?.gesture.move(a, b);
    this.changed();
  }

  /** A finger that waits for its moment is a long press, which must open no menu. */
  private openMenu(event: Event): void {
    if (this.held?.touch) event.preventDefault();
    else this.cancel();
  }

  private end(completed: boolean): void {
    const { held } = this;
    if (!held) return;
    this.held = undefined;
    held.gesture.end(completed);
    this.changed();
  }
}
