import {
  type Bird,
  type Body,
  birdRadius,
  slingshot,
  stoneRadius,
} from "@stonecutter/client/birds";
import {
  drawArrowhead,
  fillPath,
  oval,
  pathOf,
  scatter,
  strokePath,
  withSavedState,
} from "../../stage/drawing";
import { between, clamp, distance, easeOut, type Point } from "../../stage/geometry";
import { decorates } from "../../stage/motion";
import type { Context2D } from "../../stage/surface";
import type { ArenaViewport } from "./viewport";

const plumages = [
  { body: "#f2545b", wing: "#c1333f" },
  { body: "#ffc53d", wing: "#e0941a" },
  { body: "#9b6bf2", wing: "#7046c9" },
  { body: "#ff8f3f", wing: "#d9641c" },
  { body: "#f573b8", wing: "#cc4790" },
] as const;
const plumageOf = (index: number) => plumages[index % plumages.length] ?? plumages[0];
export const colourOf = (index: number) => plumageOf(index).body;
const ink = "#2a2338";

/** Its round body is just what the rules collide. `fallen` is the ticks since it was hit. */
export function drawBird(
  ctx: Context2D,
  viewport: ArenaViewport,
  bird: Body,
  index: number,
  fallen?: number,
) {
  const { body, wing } = plumageOf(index);
  const at = viewport.toScreen(bird);
  const size = (birdRadius * viewport.scale) / 40;
  withSavedState(ctx, () => {
    ctx.translate(at.x, at.y);
    ctx.scale(bird.vx > 0 ? size : -size, size);
    ctx.rotate((fallen ?? 0) * 0.06);
    fillPath(
      ctx,
      wing,
      new Path2D("M-32-8-58-19-52-3-59 9-32 10Z M-6-36Q-16-54-2-50L3-44Q10-54 12-36Z"),
    );
    oval(ctx, body, 0, 0, 40);
    fillPath(ctx, "#fff4e0", new Path2D("M-18 35.7A40 40 0 0 0 38 12.5Q2 2-18 35.7Z"));
    fillPath(ctx, "#3b3050", new Path2D("M34-9 55 1 34 9Q30 0 34-9Z"));
    oval(ctx, "#fff", 17, -13, 11.5);
    if (fallen === undefined) {
      oval(ctx, ink, 20, -13, 5.5);
      oval(ctx, "#fff", 22, -15, 1.8);
    } else {
      strokePath(ctx, ink, 3, new Path2D("M12-18 22-8M22-18 12-8"));
    }
    ctx.translate(-2, 2);
    const flap = decorates() ? 0.55 * Math.sin(performance.now() / 95 + index * 2) : 0;
    ctx.rotate(fallen === undefined ? flap + 0.2 : 1);
    fillPath(ctx, wing, new Path2D("M2 0Q-4-17-38-12Q-32 16-8 12Q2 9 2 0Z"));
  });
}

/** The stretch that a bird's centre patrols, in its colour. */
export function drawLane(
  ctx: Context2D,
  viewport: ArenaViewport,
  { y, left, right, speed }: Bird,
  index: number,
): void {
  if (speed === 0) return;
  const ends = [left, right].map((x) => viewport.toScreen({ x, y }));
  const lane = pathOf(ends, false);
  for (const end of ends) {
    lane.moveTo(end.x, end.y - 6);
    lane.lineTo(end.x, end.y + 6);
  }
  strokePath(ctx, "#ffffffb3", 5, lane);
  strokePath(ctx, plumageOf(index).wing, 2, lane);
}

/** A ring round the place where a bird would be hit. */
export function drawTarget(ctx: Context2D, viewport: ArenaViewport, bird: Point): void {
  const { x, y } = viewport.toScreen(bird);
  const ring = new Path2D();
  ring.arc(x, y, birdRadius * viewport.scale + 4, 0, 2 * Math.PI);
  strokePath(ctx, "#1d2b4db0", 5, ring);
  strokePath(ctx, "#fff", 2.5, ring);
}

export function drawFeathers(
  ctx: Context2D,
  viewport: ArenaViewport,
  from: Point,
  index: number,
  age: number,
) {
  const life = age / 110;
  if (life < 0 || life >= 1 || !decorates()) return;
  const at = viewport.toScreen(from);
  const unit = viewport.scale * 1000;
  withSavedState(ctx, () => {
    ctx.globalAlpha = Math.max(0, 0.8 - 4 * life);
    oval(ctx, "#fff", at.x, at.y, (40 + 70 * easeOut(life * 4)) * unit);
  });
  for (let i = 0; i < 12; ++i) {
    const angle = i * 2.4 + index;
    const reach = (50 + 80 * scatter(i + index)) * easeOut(life * 1.6) * unit;
    withSavedState(ctx, () => {
      ctx.globalAlpha = 1 - life ** 2;
      const sag = 70 * life ** 2 * unit;
      ctx.translate(at.x + Math.cos(angle) * reach, at.y + Math.sin(angle) * reach + sag);
      ctx.rotate(angle + life * 4);
      oval(ctx, i % 3 ? plumageOf(index).body : "#fff4e0", 0, 0, 11 * unit, 4 * unit);
    });
  }
}

/** Or, while it is out of sight, an arrow towards it. */
export function drawStone(ctx: Context2D, viewport: ArenaViewport, at: Point): void {
  const radius = stoneRadius * viewport.scale;
  const { width } = viewport.size;
  const inView = { x: clamp(at.x, 6, width - 6), y: Math.max(at.y, 6) };
  if (distance(at, inView) > radius + 6) {
    drawArrowhead(ctx, "#fff", between(inView, at, -1), inView);
    return;
  }
  oval(ctx, "#ffffffb3", at.x, at.y, radius + 1.5);
  oval(ctx, "#3a4054", at.x, at.y, radius);
  oval(ctx, "#69718a", at.x - radius * 0.14, at.y - radius * 0.16, radius * 0.76);
  oval(ctx, "#a3abc2", at.x - radius * 0.34, at.y - radius * 0.4, radius * 0.24);
}

/** `pouch` is on the screen. */
export function drawSlingshot(
  ctx: Context2D,
  viewport: ArenaViewport,
  pouch: Point,
  loaded: boolean,
): void {
  const rest = viewport.toScreen(slingshot);
  const unit = viewport.scale * 1000;
  const band = (side: number) => {
    const tip = { x: rest.x + side * 31 * unit, y: rest.y - 6 * unit };
    strokePath(ctx, "#7a2f2a", Math.max(1.5, 5 * unit), pathOf([tip, pouch], false));
  };
  band(1);
  withSavedState(ctx, () => {
    ctx.translate(rest.x, rest.y);
    ctx.scale(unit, unit);
    const fork = new Path2D("M0 160V72M-31-12Q-34 50 0 72Q34 50 31-12");
    strokePath(ctx, "#6d4327", 17, fork);
    strokePath(ctx, "#a76c3c", 10, fork);
    strokePath(ctx, "#ecd6a8", 4, new Path2D("M-8 92 8 88M-8 100 8 96M-8 108 8 104"));
  });
  band(-1);
  if (loaded) drawStone(ctx, viewport, pouch);
}

/** The pull as the hand makes it: rings for the least and the most, and a line to the finger. */
export function drawPull(ctx: Context2D, from: Point, to: Point, least: number, most: number) {
  for (const radius of [least, most]) {
    const ring = new Path2D();
    ring.arc(from.x, from.y, radius, 0, 2 * Math.PI);
    strokePath(ctx, "#ffffff80", 1.5, ring, [4, 6]);
  }
  const end = between(from, to, Math.min(1, most / (distance(from, to) || 1)));
  strokePath(ctx, "#ffffffb3", 3, pathOf([from, end], false));
  oval(ctx, "#fff", end.x, end.y, 7);
}

export function drawDots(
  ctx: Context2D,
  viewport: ArenaViewport,
  path: Point[],
  opacityAt: (i: number) => number,
  colour = "#fff",
) {
  const radius = Math.max(2.6, 5_500 * viewport.scale);
  withSavedState(ctx, () => {
    for (let i = 4; i < path.length; i += 4) {
      const { x, y } = viewport.toScreen(path[i] ?? slingshot);
      ctx.globalAlpha = opacityAt(i);
      oval(ctx, "#1d2b4db0", x, y, radius + 1);
      oval(ctx, colour, x, y, radius);
    }
  });
}
