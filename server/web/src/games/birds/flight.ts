import {
  type Bird,
  type Body,
  birdAt,
  type Frame,
  judgeShot,
  type Shot,
  traceShot,
} from "@stonecutter/client/birds";
import type { Context2D } from "../../stage/surface";
import { drawBird, drawDots, drawFeathers, drawStone } from "./sprites";
import type { ArenaViewport } from "./viewport";

// How long the birds are seen to fall after the last is hit.
const ticksAfterWin = 80;

/** A shot's flight as the rules trace it, ready to be drawn at any tick from its release. */
export class Flight {
  readonly lastTick: number;
  private readonly frames: Frame[];
  private readonly hits: { bird: number; tick: number }[];

  constructor(
    private readonly birds: Bird[],
    readonly shot: Shot,
  ) {
    const { won, hits } = judgeShot(birds, shot, false);
    this.hits = hits;
    this.frames = traceShot(birds, shot);
    const lastHit = hits.at(-1)?.tick ?? 0;
    this.lastTick = won ? lastHit + ticksAfterWin : shot.releaseTick + this.frames.length;
  }

  /** The stone's path, faintly, for the player to correct their aim by. */
  drawTrail(ctx: Context2D, viewport: ArenaViewport, tick = this.lastTick): void {
    const path = this.frames
      .filter((frame) => frame.tick <= tick && frame.stone.state !== "gone")
      .map((frame) => frame.stone);
    drawDots(ctx, viewport, path, () => 0.6);
  }

  draw(ctx: Context2D, viewport: ArenaViewport, tick: number): void {
    this.drawTrail(ctx, viewport, tick);
    for (const [index, bird] of this.birds.entries()) {
      const hit = this.hits.find((each) => each.bird === index && each.tick <= tick);
      if (!hit) {
        drawBird(ctx, viewport, birdAt(bird, tick), index);
        continue;
      }
      const struck = birdAt(bird, hit.tick);
      const body = this.bodyAt(tick, (frame) => frame.birds[index]);
      if (body) drawBird(ctx, viewport, { ...body, vx: struck.vx }, index, tick - hit.tick);
      drawFeathers(ctx, viewport, struck, index, tick - hit.tick);
    }
    const stone = this.bodyAt(tick, (frame) => frame.stone);
    if (stone) drawStone(ctx, viewport, viewport.toScreen(stone));
  }

  /** The canvas may be wider than the arena, so a body that has gone drifts on out of sight. */
  private bodyAt(tick: number, pick: (frame: Frame) => Body | undefined): Body | undefined {
    const frame = this.frames.find((each) => each.tick === tick || pick(each)?.state === "gone");
    const body = frame && pick(frame);
    if (!body) return undefined;
    const drift = tick - frame.tick;
    return { ...body, x: body.x + body.vx * drift, y: body.y + body.vy * drift };
  }
}
