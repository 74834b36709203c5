import { fillPath, gradient, oval, pathOf, scatter } from "../../stage/drawing";
import type { Context2D } from "../../stage/surface";
import type { ArenaViewport } from "./viewport";

// Lengths here are in thousands of the arena's units: pixels, at 1600 by 900.

function ridge(viewport: ArenaViewport, heightAt: (x: number) => number): Path2D {
  const { width, height } = viewport.size;
  const unit = viewport.scale * 1000;
  const points = [];
  for (let x = 0; x < width + 4; x += 4) {
    points.push({ x, y: viewport.ground - heightAt((x - viewport.left) / unit) * unit });
  }
  return pathOf([...points, { x: width + 4, y: height }, { x: 0, y: height }]);
}

const peak = (x: number) => Math.abs((((x % 2) + 2) % 2) - 1);
const mountains = (x: number) =>
  150 + 130 * peak(x / 260) + 45 * peak(x / 97 + 1) + 12 * peak(x / 31);
const farHills = (x: number) => 125 + 38 * Math.sin(x / 210 + 4) + 14 * Math.sin(x / 83);
const nearHills = (x: number) => 52 + 24 * Math.sin(x / 260 + 1.2) + 8 * Math.sin(x / 101);

function drawCloud(ctx: Context2D, x: number, y: number, size: number): void {
  const cloud = new Path2D();
  for (const [along, radius] of [
    [-1.5, 0.5],
    [-0.6, 0.95],
    [0.55, 0.72],
    [1.45, 0.42],
  ] as const) {
    cloud.moveTo(x + (along + radius) * size, y - radius * size);
    cloud.arc(x + along * size, y - radius * size, radius * size, 0, 2 * Math.PI);
  }
  cloud.rect(x - 1.5 * size, y - 0.6 * size, 2.95 * size, 0.6 * size);
  ctx.fillStyle = "#ffffff4d";
  ctx.fill(cloud);
}

function drawPines(
  ctx: Context2D,
  viewport: ArenaViewport,
  hill: typeof farHills,
  size: number,
  colour: string,
) {
  for (let i = 0; i < 34; ++i) {
    const x = -500 + 2600 * scatter(i + size);
    if (x > 20 && x < 330) continue;
    const foot = viewport.toScreen({ x: x * 1000, y: (hill(x) - 4) * 1000 });
    const tall = size * (0.7 + 0.6 * scatter(i * 3.1)) * viewport.scale * 1000;
    for (const tier of [0, 0.3]) {
      const y = foot.y - tall * tier;
      const half = tall * (0.3 - tier * 0.22);
      const top = { x: foot.x, y: y - tall * 0.7 };
      fillPath(ctx, colour, pathOf([{ x: foot.x - half, y }, top, { x: foot.x + half, y }]));
    }
  }
}

function drawBackground(ctx: Context2D, viewport: ArenaViewport): void {
  const unit = viewport.scale * 1000;
  const up = (height: number) => ({ x: 0, y: viewport.ground - height * unit });
  ctx.fillStyle = gradient(
    ctx,
    { x: 0, y: 0 },
    up(130),
    "#3d7fd0",
    "#6db3e8",
    "#b5dcef",
    "#ffe6bd",
  );
  ctx.fillRect(0, 0, viewport.size.width, viewport.size.height);
  const sun = viewport.toScreen({ x: 1_230_000, y: 290_000 });
  for (const radius of [210, 150, 105]) oval(ctx, "#fff3d024", sun.x, sun.y, radius * unit);
  oval(ctx, "#fff7df", sun.x, sun.y, 68 * unit);
  for (let i = 0; i < 7; ++i) {
    const x = (viewport.size.width * (i + scatter(i + 20))) / 7;
    drawCloud(ctx, x, up(380).y * (0.15 + 0.85 * scatter(i + 3)), (26 + 30 * scatter(i)) * unit);
  }
  fillPath(ctx, gradient(ctx, up(330), up(100), "#93aed6", "#d3d9dc"), ridge(viewport, mountains));
  drawPines(ctx, viewport, farHills, 34, "#6fab9b");
  fillPath(ctx, gradient(ctx, up(170), up(20), "#86bfa2", "#a9d29f"), ridge(viewport, farHills));
  drawPines(ctx, viewport, nearHills, 62, "#3f8c6d");
  fillPath(ctx, gradient(ctx, up(80), up(0), "#6fb872", "#58a565"), ridge(viewport, nearHills));
}

let cached: { key: string; picture: HTMLCanvasElement } | undefined;

/** The sky and hills, which are drawn once for each viewport. */
export function drawScenery(ctx: Context2D, viewport: ArenaViewport): void {
  const { width, height } = ctx.canvas;
  const key = `${width} ${height} ${viewport.size.width} ${viewport.scale} ${viewport.left} ${viewport.ground}`;
  if (cached?.key !== key) {
    const picture = Object.assign(document.createElement("canvas"), { width, height });
    const own = picture.getContext("2d");
    if (!own) return;
    own.setTransform(ctx.getTransform());
    drawBackground(own, viewport);
    cached = { key, picture };
  }
  ctx.drawImage(cached.picture, 0, 0, viewport.size.width, viewport.size.height);
}

/** The meadow in front, behind which things fall. */
export function drawMeadow(ctx: Context2D, viewport: ArenaViewport): void {
  const grass = gradient(
    ctx,
    { x: 0, y: viewport.ground },
    { x: 0, y: viewport.size.height },
    "#3f9155",
    "#2a6b48",
  );
  fillPath(
    ctx,
    grass,
    ridge(viewport, (x) => 3 * Math.sin(x / 70)),
  );
}
