import { create } from "@bufbuild/protobuf";
import {
  type Bird,
  birdAt,
  judgeShot,
  lastReleaseTick,
  maxLaunchSpeed,
  type Shot,
  slingshot,
  ticksPerSecond,
  traceShot,
} from "@stonecutter/client/birds";
import { type Move, MoveSchema } from "@stonecutter/client/messages";
import { drawFinger } from "../../stage/drawing";
import { clamp, type Point } from "../../stage/geometry";
import type { Stage, Turn } from "../../stage/stage";
import { type Context2D, type Drag, type Size, Surface } from "../../stage/surface";
import { h } from "../../ui/dom";
import { sleep } from "../../ui/time";
import { Flight } from "./flight";
import { drawMeadow, drawScenery } from "./scenery";
import { drawBird, drawDots, drawLane, drawSlingshot } from "./sprites";
import { ArenaViewport } from "./viewport";

/** `power` is a share of the fastest launch, and `angle` is in radians from the right. */
interface Aim {
  angle: number;
  power: number;
}

// A shorter pull is a tap or a change of mind, and throws nothing.
const leastPower = 0.1;
const previewTicks = 41;
// A replay shows this much of the wait before a release.
const leadTicks = 70;

function shotOf({ angle, power }: Aim, releaseTick: number): Shot {
  // Truncating keeps a full pull within the limit.
  const along = (share: number) => Math.trunc(share * power * maxLaunchSpeed);
  return { releaseTick, vx: along(Math.cos(angle)), vy: along(Math.sin(angle)) };
}

export class BirdsStage implements Stage {
  readonly element: HTMLElement;
  private readonly surface: Surface;
  private readonly hint = h(
    "p",
    { className: "birds-hint", hidden: true },
    h("b", "", "Drag back from anywhere, and let go."),
    " One stone must bring down every bird.",
    h("span", "birds-if-upright", " Turn your phone for a closer view."),
  );
  private turn?: Turn;
  private aim?: Aim;
  private lastAim: Aim = { angle: Math.PI / 4, power: 0.8 };
  private flight?: Flight;
  private lastFlight?: Flight;
  private clock = { tick: 0, at: performance.now(), speed: () => 1 };
  /** What the player last saw is what they aimed at. */
  private drawnTick = 0;

  constructor(
    private readonly birds: Bird[],
    private readonly scope: AbortSignal,
  ) {
    const label = "Birds. Drag to aim, or use the arrow keys and throw with the space bar.";
    this.surface = new Surface(label, scope, (ctx, size) => this.draw(ctx, size));
    this.element = h("div", "stage birds", h("div", "picture", this.surface.canvas, this.hint));
  }

  open(turn: Turn): void {
    this.turn = turn;
    this.element.classList.add("open");
    this.hint.hidden = !turn.hints || this.lastFlight !== undefined;
    this.surface.onDrag((from) => this.pull(from));
    this.surface.canvas.onkeydown = (event) => this.press(event);
    this.restart(0, () => 1);
  }

  close(): void {
    this.turn = this.aim = undefined;
    this.element.classList.remove("open");
    this.hint.hidden = true;
  }

  async playBack({ kind }: Move, speed = () => 1): Promise<void> {
    if (kind.case !== "shot") return;
    this.close();
    this.restart(Math.max(0, kind.value.releaseTick - leadTicks), speed);
    await this.fly(kind.value);
  }

  private restart(tick: number, speed: () => number): void {
    this.flight = undefined;
    this.clock = { tick, at: performance.now(), speed };
    this.drawnTick = tick;
  }

  private tick(): number {
    const { clock } = this;
    const now = performance.now();
    clock.tick += ((now - clock.at) / 1000) * ticksPerSecond * clock.speed();
    clock.at = now;
    if (!this.flight) clock.tick %= lastReleaseTick + 1;
    return Math.floor(clock.tick);
  }

  private async fly(shot: Shot): Promise<void> {
    const flight = new Flight(this.birds, shot);
    this.flight = flight;
    while (this.flight === flight && this.tick() < flight.lastTick) await sleep(30, this.scope);
    this.lastFlight = flight;
  }

  /** An eager player may take hold while the last stone is still in the air. */
  private pull(from: Point): Drag {
    const { fullPull } = new ArenaViewport(this.surface.size);
    return {
      move: (to) => {
        const [x, y] = [from.x - to.x, to.y - from.y];
        const power = Math.min(1, Math.hypot(x, y) / fullPull);
        this.aim =
          this.turn && power >= leastPower ? { angle: Math.atan2(y, x), power } : undefined;
      },
      end: (completed) => {
        if (completed) this.release();
        this.aim = undefined;
      },
    };
  }

  private press(event: KeyboardEvent): void {
    const steps: Record<string, [number, number]> = {
      ArrowUp: [1, 0],
      ArrowDown: [-1, 0],
      ArrowRight: [0, 1],
      ArrowLeft: [0, -1],
      " ": [0, 0],
    };
    const step = steps[event.key];
    if (!this.turn || !step) return;
    event.preventDefault();
    const { angle, power } = this.aim ?? this.lastAim;
    this.aim = {
      angle: angle + step[0] * 0.01,
      power: clamp(power + step[1] * 0.01, leastPower, 1),
    };
    if (event.key === " ") this.release();
  }

  private release(): void {
    const { turn, aim } = this;
    if (!turn || !aim) return;
    this.lastAim = aim;
    this.close();
    const shot = shotOf(aim, this.drawnTick);
    this.restart(shot.releaseTick, () => 1);
    const shown = this.fly(judgeShot(this.birds, shot, turn.assist).played);
    turn.onTry(create(MoveSchema, { kind: { case: "shot", value: shot } }), shown);
  }

  private draw(ctx: Context2D, size: Size): boolean {
    const viewport = new ArenaViewport(size);
    const tick = this.tick();
    this.drawnTick = tick;
    const { flight } = this;
    const flying = flight && tick >= flight.shot.releaseTick;
    drawScenery(ctx, viewport);
    for (const bird of this.birds) drawLane(ctx, viewport, bird);
    drawSlingshot(ctx, viewport, this.pouch(viewport, tick), !flying);
    if (flying) {
      flight.draw(ctx, viewport, tick);
    } else {
      this.lastFlight?.drawTrail(ctx, viewport);
      for (const [i, bird] of this.birds.entries()) drawBird(ctx, viewport, birdAt(bird, tick), i);
    }
    drawMeadow(ctx, viewport);
    if (this.aim) {
      const frames = traceShot(this.birds, shotOf(this.aim, tick), previewTicks);
      drawDots(
        ctx,
        viewport,
        frames.map((frame) => frame.stone),
        (i) => 1.1 - (0.7 * i) / previewTicks,
      );
    } else if (!this.hint.hidden) {
      const { x, y } = viewport.toScreen(slingshot);
      const from = { x: Math.max(x, 120), y };
      drawFinger(ctx, from, { x: from.x - 90, y: y + 70 });
    }
    return true;
  }

  /** Drawn back by the player or by a replay's wind-up, and quivering after the release. */
  private pouch(viewport: ArenaViewport, tick: number): Point {
    const shot = this.aim ? shotOf(this.aim, tick) : this.flight?.shot;
    if (!shot) return viewport.toScreen(slingshot);
    const since = tick - shot.releaseTick;
    const quiver = 0.5 * Math.cos(since * 0.7) * Math.exp(-since / 12);
    const stretch = 7.5 * (since > 0 ? quiver : clamp(1.3 + since / 50, 0, 1));
    return viewport.toScreen({
      x: slingshot.x - shot.vx * stretch,
      y: slingshot.y - shot.vy * stretch,
    });
  }
}
