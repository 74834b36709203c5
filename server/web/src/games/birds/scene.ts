import {
  type Bird,
  birdAt,
  maxLaunchSpeed,
  type Shot,
  slingshot,
  traceShot,
} from "@stonecutter/client/birds";
import { drawFinger } from "../../stage/drawing";
import { clamp, easeOut } from "../../stage/geometry";
import { decorates } from "../../stage/motion";
import type { Context2D } from "../../stage/surface";
import type { Flight } from "./flight";
import { drawMeadow, drawScenery } from "./scenery";
import { drawBird, drawDots, drawLane, drawSlingshot } from "./sprites";
import { ArenaViewport, areaOf, isUpright } from "./viewport";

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

export function drawScene(ctx: Context2D, resting: ArenaViewport, scene: Scene): void {
  const { birds, tick, aimed, flight } = scene;
  const viewport = following(resting, scene);
  const flying = flight && tick >= flight.shot.releaseTick;
  // The scenery is far off, and keeps still.
  drawScenery(ctx, resting);
  for (const [i, bird] of birds.entries()) drawLane(ctx, viewport, bird, i);
  drawSlingshot(ctx, viewport, viewport.toScreen(pouchOf(scene)), !flying);
  if (flying) {
    flight.draw(ctx, viewport, tick);
  } else {
    scene.lastFlight?.drawTrail(ctx, viewport);
    for (const [i, bird] of birds.entries()) drawBird(ctx, viewport, birdAt(bird, tick), i);
    scene.ghost?.drawGhost(ctx, viewport);
  }
  drawMeadow(ctx, resting);
  if (aimed && !scene.ghost) {
    const path = traceShot(birds, aimed, previewTicks).map((frame) => frame.stone);
    drawDots(ctx, viewport, path, (i) => 1.4 - (0.7 * i) / previewTicks);
  }
}

/** A finger that makes this pull, clear of the words at the foot of the picture. */
export function drawPullHint(ctx: Context2D, viewport: ArenaViewport, { vx, vy }: Shot): void {
  const pixels = viewport.fullPull / maxLaunchSpeed;
  const to = { x: viewport.size.width * 0.4, y: viewport.ground - 8 };
  drawFinger(ctx, { x: to.x + vx * pixels, y: to.y - vy * pixels }, to);
}
