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
import { colourOf, drawBird, drawDots, drawFeathers, drawStone, drawTarget } from "./sprites";
import type { ArenaViewport } from "./viewport";

// How long the birds are seen to fall after the last is hit.
const ticksAfterWin = 80;

/** A shot's flight as the rules trace it, ready to be drawn at any tick from its release. */
export class Flight {
  readonly lastTick: number;
  private readonly frames: Frame[];
  readonly won: boolean;
  readonly hits: { bird: number; tick: number }[];

  constructor(
    private readonly birds: Bird[],
    readonly shot: Shot,
  ) {
    const { won, hits } = judgeShot(birds, shot, false);
    this.won = won;
    this.hits = hits;
    this.frames = traceShot(birds, shot);
    const lastHit = hits.at(-1)?.tick ?? 0;
    this.lastTick = won ? lastHit + ticksAfterWin : shot.releaseTick + this.frames.length;
  }

  /** The stone's path, faintly, for the player to correct their aim by. */
  drawTrail(ctx: Context2D, viewport: ArenaViewport, tick = this.lastTick, colour?: string): void {
    const path = this.frames
      .filter((frame) => frame.tick <= tick && frame.stone.state !== "gone")
      .map((frame) => frame.stone);
    drawDots(ctx, viewport, path, () => (colour ? 1 : 0.4), colour);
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
    if (!stone) return;
    const at = viewport.toScreen(stone);
    // One that has gone is not coming back, and needs no arrow.
    if (stone.state !== "gone" || viewport.shows(at)) drawStone(ctx, viewport, at);
  }

  /** What would come of the shot: the stone's whole path, and each bird where it would be hit. */
  drawGhost(ctx: Context2D, viewport: ArenaViewport): void {
    this.drawTrail(ctx, viewport, Infinity, this.won ? "#ffc53d" : "#fff");
    for (const [index, bird] of this.birds.entries()) {
      const hit = this.hits.find((each) => each.bird === index);
      if (!hit) continue;
      const fall = this.frames.flatMap(({ birds }) => birds[index] ?? []);
      const falling = fall.filter(({ state }) => state === "falling");
      drawDots(ctx, viewport, falling, () => 0.5, colourOf(index));
      drawTarget(ctx, viewport, birdAt(bird, hit.tick));
    }
  }

  /** How far right the stone has been by this tick. */
  reachAt(tick: number): number {
    const passed = this.frames.filter((frame) => frame.tick <= tick);
    return Math.max(0, ...passed.map((frame) => frame.stone.x));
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
