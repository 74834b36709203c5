import {
  arena,
  type Bird,
  birdAt,
  birdRadius,
  lastReleaseTick,
  slingshot,
  ticksPerSecond,
} from "@stonecutter/client/birds";
import { fillPath, oval, pathOf, strokePath, withSavedState } from "../../stage/drawing";
import { clamp, distance, type Point } from "../../stage/geometry";
import type { Drag } from "../../stage/gestures";
import { type Context2D, type Size, Surface } from "../../stage/surface";
import { drawMeadow, drawScenery } from "./scenery";
import { drawBird, drawSlingshot } from "./sprites";
import { ArenaViewport } from "./viewport";

export const rightmost = arena.width - birdRadius;
const snapped = (value: number) => Math.round(value / 1000) * 1000;
// In pixels, wide enough for a finger.
const handleReach = 22;

/** Shows the birds in the arena, where they and their bounds can be dragged. */
export class ArenaEditor {
  readonly surface: Surface;
  private birds: Bird[] = [];
  private selected = 0;
  private shownAt = 0;

  /** `changed` is told of a bird that is picked, and again each time that it is moved. */
  constructor(
    private readonly changed: (index: number, bird: Bird, gesture: symbol) => void,
    scope: AbortSignal,
  ) {
    this.surface = new Surface("The level's birds", scope, (ctx, size) => this.draw(ctx, size));
    this.surface.onDrag((from) => this.grab(from));
  }

  show(birds: Bird[], selected: number): void {
    this.birds = birds;
    this.selected = selected;
    this.shownAt = performance.now();
  }

  private grab(from: Point): Drag | undefined {
    const viewport = new ArenaViewport(this.surface.size);
    const parts = this.birds.flatMap((bird, index) => {
      const keys = bird.speed === 0 ? (["x"] as const) : (["left", "right", "x"] as const);
      return keys.map((key) => {
        const at = key === "x" ? viewport.toScreen(bird) : handleOf(viewport, bird, key);
        const radius = key === "x" ? birdRadius * viewport.scale : 0;
        return { bird, index, key, gap: distance(from, at), reach: Math.max(handleReach, radius) };
      });
    });
    const [part] = parts.filter(({ gap, reach }) => gap <= reach).sort((a, b) => a.gap - b.gap);
    if (!part) return undefined;
    const { bird, index, key } = part;
    const gesture = Symbol();
    const change = (to: Bird) => this.changed(index, to, gesture);
    change(bird);
    return {
      move: (to) => {
        const x = snapped((to.x - from.x) / viewport.scale);
        const y = snapped((from.y - to.y) / viewport.scale);
        change(x === 0 && y === 0 ? bird : dragged(bird, key, { x, y }));
      },
      end: (completed) => completed || change(bird),
    };
  }

  private draw(ctx: Context2D, size: Size): boolean {
    const viewport = new ArenaViewport(size);
    const box = (width: number, height: number) =>
      pathOf(
        [
          { x: 0, y: 0 },
          { x: width, y: 0 },
          { x: width, y: height },
          { x: 0, y: height },
        ].map((corner) => viewport.toScreen(corner)),
      );
    drawScenery(ctx, viewport);
    drawSlingshot(ctx, viewport, viewport.toScreen(slingshot), true);
    drawMeadow(ctx, viewport);
    fillPath(ctx, "#e5484d2e", box(arena.corner, arena.corner));
    strokePath(ctx, "#ffffff99", 1, box(arena.width, arena.height), [6, 6]);
    const seconds = Math.max(0, performance.now() - this.shownAt) / 1000;
    const tick = Math.floor(seconds * ticksPerSecond) % lastReleaseTick;
    for (const [index, bird] of this.birds.entries()) {
      const at = viewport.toScreen(bird);
      if (bird.speed !== 0) drawBounds(ctx, viewport, bird);
      if (bird.speed !== 0 && canFly(bird)) {
        withSavedState(ctx, () => {
          ctx.globalAlpha = 0.3;
          drawBird(ctx, viewport, birdAt(bird, tick), index);
        });
      }
      if (index === this.selected)
        oval(ctx, "#ffffff8c", at.x, at.y, birdRadius * viewport.scale + 9);
      drawBird(ctx, viewport, { ...bird, vx: bird.speed, vy: 0, state: "flying" }, index);
      ctx.font = "bold 14px system-ui, sans-serif";
      ctx.textAlign = "center";
      ctx.fillStyle = "#141824";
      ctx.fillText(`${index}`, at.x, at.y - birdRadius * viewport.scale - 14);
    }
    return true;
  }
}

export const canFly = ({ x, left, right }: Bird) => left <= x && x <= right && left < right;

function dragged(bird: Bird, part: "x" | "left" | "right", by: Point): Bird {
  if (part === "left") return { ...bird, left: clamp(bird.left + by.x, birdRadius, bird.x) };
  if (part === "right") return { ...bird, right: clamp(bird.right + by.x, bird.x, rightmost) };
  const x = clamp(bird.x + by.x, birdRadius, rightmost);
  return {
    ...bird,
    x,
    y: clamp(bird.y + by.y, birdRadius, arena.height - birdRadius),
    left: clamp(bird.left + x - bird.x, birdRadius, x),
    right: clamp(bird.right + x - bird.x, x, rightmost),
  };
}

/** Below the lane, so that a bird at its bound does not hide the handle. */
function handleOf(viewport: ArenaViewport, bird: Bird, key: "left" | "right"): Point {
  const { x, y } = viewport.toScreen({ x: bird[key], y: bird.y - birdRadius });
  return { x, y: y + handleReach };
}

function drawBounds(ctx: Context2D, viewport: ArenaViewport, bird: Bird): void {
  const [left, right] = [handleOf(viewport, bird, "left"), handleOf(viewport, bird, "right")];
  const { y } = viewport.toScreen(bird);
  strokePath(ctx, "#fff", 2, pathOf([left, { ...left, y }, { ...right, y }, right], false));
  for (const handle of [left, right]) {
    oval(ctx, "#fff", handle.x, handle.y, 8);
    oval(ctx, "#141824", handle.x, handle.y, 4);
  }
}
