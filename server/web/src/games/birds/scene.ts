import {
  type Bird,
  birdAt,
  maxLaunchSpeed,
  type Shot,
  slingshot,
  traceShot,
} from "@stonecutter/client/birds";
import { drawFinger, fillPath, strokePath, withSavedState } from "../../stage/drawing";
import { clamp, easeOut } from "../../stage/geometry";
import { decorates } from "../../stage/motion";
import type { Context2D } from "../../stage/surface";
import type { Flight } from "./flight";
import { drawMeadow, drawScenery } from "./scenery";
import { drawBird, drawDots, drawLane, drawSlingshot } from "./sprites";
import { ArenaViewport, areaOf, closeUpOf, isUpright } from "./viewport";

// How much of its path an aim shows. Judging the rest is the puzzle.
const previewTicks = 41;
// The view keeps this far behind the stone, and takes this many ticks to come back.
const trailing = 200_000;
const returnTicks = 45;

/** A level at one tick. */
export interface Scene {
  birds: Bird[];
  tick: number;
  /** The shot that the player would make by letting go, and what would come of it. */
  aimed?: Shot;
  ghost?: Flight;
  flight?: Flight;
  lastFlight?: Flight;
}

/** On an upright screen the view leaves the slingshot with the stone, and closes in on the birds. */
function following(resting: ArenaViewport, { birds, tick, flight }: Scene): ArenaViewport {
  if (!flight || !isUpright(resting.size) || !decorates()) return resting;
  const away = 1 - easeOut((tick - flight.lastTick) / returnTicks);
  const furthest = areaOf(birds, flight.reachAt(tick) - trailing).left;
  return new ArenaViewport(resting.size, areaOf(birds, furthest * away));
}

/** Drawn back by the player or by a replay's wind-up, and quivering after the release. */
function pouchOf({ aimed, flight, tick }: Scene) {
  const shot = aimed ?? flight?.shot;
  if (!shot) return slingshot;
  const since = tick - shot.releaseTick;
  const quiver = decorates() ? 0.5 * Math.cos(since * 0.7) * Math.exp(-since / 12) : 0;
  const stretch = 7.5 * (since > 0 ? quiver : clamp(1.3 + since / 50, 0, 1));
  return { x: slingshot.x - shot.vx * stretch, y: slingshot.y - shot.vy * stretch };
}

/** The birds until the stone is thrown, with the paths that help to aim it. */
function drawWaiting(ctx: Context2D, viewport: ArenaViewport, scene: Scene): void {
  const { birds, tick, aimed, ghost } = scene;
  scene.lastFlight?.drawTrail(ctx, viewport);
  for (const [i, bird] of birds.entries()) drawBird(ctx, viewport, birdAt(bird, tick), i);
  ghost?.drawGhost(ctx, viewport);
  if (aimed && !ghost) {
    const path = traceShot(birds, aimed, previewTicks).map((frame) => frame.stone);
    drawDots(ctx, viewport, path, (i) => 1.4 - (0.7 * i) / previewTicks);
  }
}

function drawLanes(ctx: Context2D, viewport: ArenaViewport, birds: Bird[]): void {
  for (const [i, bird] of birds.entries()) drawLane(ctx, viewport, bird, i);
}

function drawCloseUp(ctx: Context2D, viewport: ArenaViewport, scene: Scene): void {
  const closeUp = closeUpOf(viewport, scene.birds);
  if (!closeUp) return;
  const { box, zoom, centre } = closeUp;
  const frame = new Path2D();
  frame.roundRect(box.x, box.y, box.width, box.height, 16);
  fillPath(ctx, "#27518f", frame);
  ctx.font = "600 12px system-ui, sans-serif";
  ctx.fillStyle = "#fff";
  ctx.fillText("Close-up", box.x + 14, box.y + 16);
  withSavedState(ctx, () => {
    ctx.clip(frame);
    ctx.translate(box.x + box.width / 2, box.y + box.height / 2);
    ctx.scale(zoom, zoom);
    ctx.translate(-centre.x, -centre.y);
    drawLanes(ctx, viewport, scene.birds);
    drawWaiting(ctx, viewport, scene);
  });
  strokePath(ctx, "#ffffffb3", 2, frame);
}

export function drawScene(ctx: Context2D, resting: ArenaViewport, scene: Scene): void {
  const { tick, flight } = scene;
  const viewport = following(resting, scene);
  const flying = flight && tick >= flight.shot.releaseTick;
  // The scenery is far off, and keeps still.
  drawScenery(ctx, resting);
  drawLanes(ctx, viewport, scene.birds);
  drawSlingshot(ctx, viewport, viewport.toScreen(pouchOf(scene)), !flying);
  if (flying) flight.draw(ctx, viewport, tick);
  else drawWaiting(ctx, viewport, scene);
  drawMeadow(ctx, resting);
  if (!flight) drawCloseUp(ctx, resting, scene);
}

/** A finger that makes this pull, clear of the words at the foot of the picture. */
export function drawPullHint(ctx: Context2D, viewport: ArenaViewport, { vx, vy }: Shot): void {
  const pixels = viewport.fullPull / maxLaunchSpeed;
  const to = { x: viewport.size.width * 0.4, y: viewport.ground - 8 };
  drawFinger(ctx, { x: to.x + vx * pixels, y: to.y - vy * pixels }, to);
}
