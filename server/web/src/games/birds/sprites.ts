import { easeOut, fillPath, oval, pathOf, scatter, scoped, strokePath } from "../../stage/drawing";
import type { Pen } from "../../stage/surface";
import type { Point } from "../shapes/rules";
import { type Bird, type Body, birdRadius, slingshot, stoneRadius } from "./rules";
import type { ArenaView } from "./viewport";

const plumages = [
  { body: "#f2545b", wing: "#c1333f" },
  { body: "#ffc53d", wing: "#e0941a" },
  { body: "#9b6bf2", wing: "#7046c9" },
  { body: "#ff8f3f", wing: "#d9641c" },
  { body: "#f573b8", wing: "#cc4790" },
] as const;
const plumageOf = (index: number) => plumages[index % plumages.length] ?? plumages[0];
const ink = "#2a2338";

/** Its round body is just what the rules collide. `fallen` is the ticks since it was hit. */
export function drawBird(pen: Pen, view: ArenaView, bird: Body, index: number, fallen?: number) {
  const { body, wing } = plumageOf(index);
  const at = view.toScreen(bird);
  const size = (birdRadius * view.scale) / 40;
  scoped(pen, () => {
    pen.translate(at.x, at.y);
    pen.scale(bird.vx > 0 ? size : -size, size);
    pen.rotate((fallen ?? 0) * 0.06);
    fillPath(
      pen,
      wing,
      new Path2D("M-32-8-58-19-52-3-59 9-32 10Z M-6-36Q-16-54-2-50L3-44Q10-54 12-36Z"),
    );
    oval(pen, body, 0, 0, 40);
    fillPath(pen, "#fff4e0", new Path2D("M-18 35.7A40 40 0 0 0 38 12.5Q2 2-18 35.7Z"));
    fillPath(pen, "#3b3050", new Path2D("M34-9 55 1 34 9Q30 0 34-9Z"));
    oval(pen, "#fff", 17, -13, 11.5);
    if (fallen === undefined) {
      oval(pen, ink, 20, -13, 5.5);
      oval(pen, "#fff", 22, -15, 1.8);
    } else {
      strokePath(pen, ink, 3, new Path2D("M12-18 22-8M22-18 12-8"));
    }
    pen.translate(-2, 2);
    pen.rotate(
      fallen === undefined ? 0.55 * Math.sin(performance.now() / 95 + index * 2) + 0.2 : 1,
    );
    fillPath(pen, wing, new Path2D("M2 0Q-4-17-38-12Q-32 16-8 12Q2 9 2 0Z"));
  });
}

/** The stretch that a bird patrols. */
export function drawLane(pen: Pen, view: ArenaView, { y, left, right, speed }: Bird): void {
  if (speed === 0) return;
  const ends = [left, right].map((x) => view.toScreen({ x, y }));
  strokePath(pen, "#ffffff59", 1.5, pathOf(ends, false), [1, 7]);
  for (const end of ends) oval(pen, "#ffffff80", end.x, end.y, 2.5);
}

export function drawFeathers(pen: Pen, view: ArenaView, from: Point, index: number, age: number) {
  const life = age / 110;
  if (life < 0 || life >= 1) return;
  const at = view.toScreen(from);
  const unit = view.scale * 1000;
  scoped(pen, () => {
    pen.globalAlpha = Math.max(0, 0.8 - 4 * life);
    oval(pen, "#fff", at.x, at.y, (40 + 70 * easeOut(life * 4)) * unit);
  });
  for (let i = 0; i < 12; ++i) {
    const angle = i * 2.4 + index;
    const reach = (50 + 80 * scatter(i + index)) * easeOut(life * 1.6) * unit;
    scoped(pen, () => {
      pen.globalAlpha = 1 - life ** 2;
      const sag = 70 * life ** 2 * unit;
      pen.translate(at.x + Math.cos(angle) * reach, at.y + Math.sin(angle) * reach + sag);
      pen.rotate(angle + life * 4);
      oval(pen, i % 3 ? plumageOf(index).body : "#fff4e0", 0, 0, 11 * unit, 4 * unit);
    });
  }
}

export function drawStone(pen: Pen, view: ArenaView, at: Point): void {
  const radius = stoneRadius * view.scale;
  if (at.y < -radius) {
    // It will come back down, so show where it is.
    const arrow = [
      { x: at.x, y: 6 },
      { x: at.x + 7, y: 18 },
      { x: at.x - 7, y: 18 },
    ];
    fillPath(pen, "#fff", pathOf(arrow));
    return;
  }
  oval(pen, "#3a4054", at.x, at.y, radius);
  oval(pen, "#69718a", at.x - radius * 0.14, at.y - radius * 0.16, radius * 0.76);
  oval(pen, "#a3abc2", at.x - radius * 0.34, at.y - radius * 0.4, radius * 0.24);
}

/** `pouch` is on the screen. */
export function drawSlingshot(pen: Pen, view: ArenaView, pouch: Point, loaded: boolean): void {
  const rest = view.toScreen(slingshot);
  const unit = view.scale * 1000;
  const band = (side: number) => {
    const tip = { x: rest.x + side * 31 * unit, y: rest.y - 6 * unit };
    strokePath(pen, "#7a2f2a", Math.max(1.5, 5 * unit), pathOf([tip, pouch], false));
  };
  band(1);
  scoped(pen, () => {
    pen.translate(rest.x, rest.y);
    pen.scale(unit, unit);
    const fork = new Path2D("M0 160V72M-31-12Q-34 50 0 72Q34 50 31-12");
    strokePath(pen, "#6d4327", 17, fork);
    strokePath(pen, "#a76c3c", 10, fork);
    strokePath(pen, "#ecd6a8", 4, new Path2D("M-8 92 8 88M-8 100 8 96M-8 108 8 104"));
  });
  band(-1);
  if (loaded) drawStone(pen, view, pouch);
}

export function drawDots(
  pen: Pen,
  view: ArenaView,
  path: Point[],
  opacityAt: (i: number) => number,
) {
  const radius = Math.max(1.6, 4_500 * view.scale);
  scoped(pen, () => {
    for (let i = 4; i < path.length; i += 4) {
      const { x, y } = view.toScreen(path[i] ?? slingshot);
      pen.globalAlpha = opacityAt(i);
      oval(pen, "#1d2b4d70", x, y, radius + 1);
      oval(pen, "#fff", x, y, radius);
    }
  });
}
