import { create } from "@bufbuild/protobuf";
import { type Bird, judgeShot, type Shot } from "@stonecutter/client/birds";
import { type Move, MoveSchema } from "@stonecutter/client/messages";
import type { Point } from "../../stage/geometry";
import type { Drag } from "../../stage/gestures";
import { arrows, keyLegend, onKeys } from "../../stage/keys";
import { decorates } from "../../stage/motion";
import type { Stage, Turn } from "../../stage/stage";
import { type Context2D, type Size, Surface } from "../../stage/surface";
import { fill, h } from "../../ui/dom";
import { sleep } from "../../ui/scope";
import { toast } from "../../ui/toast";
import { type Aim, aimOfPull, aimOfShot, leastPower, nudged, shotOf } from "./aim";
import { LevelClock } from "./clock";
import { Flight } from "./flight";
import { AimGauge, setText } from "./gauge";
import { drawPullHint, drawScene } from "./scene";
import { drawPull } from "./sprites";
import { ArenaViewport, areaOf } from "./viewport";

// A replay shows this much of the wait before a release.
const leadTicks = 70;
const firstAim: Aim = { angle: 45, power: 0.8 };
const advice = {
  title: "Drag back from anywhere, and let go.",
  text: "One stone must bring down every bird.",
};

export class BirdsStage implements Stage {
  readonly element: HTMLElement;
  private readonly surface: Surface;
  private readonly clock = new LevelClock();
  private readonly gauge = new AimGauge();
  private readonly hint = h("p", "birds-hint");
  private readonly cue = h("p", "birds-cue");
  private turn?: Turn;
  private aim?: Aim;
  private lastAim?: Aim;
  private pulled?: { from: Point; to: Point };
  private flight?: Flight;
  private lastFlight?: Flight;
  /** What the player last saw is what they aimed at. */
  private drawnTick = 0;

  constructor(
    private readonly birds: Bird[],
    private readonly scope: AbortSignal,
  ) {
    const label = "Birds. Drag to aim, or use the arrow keys and throw with the space bar.";
    this.surface = new Surface(label, scope, (ctx, size) => this.draw(ctx, size));
    onKeys(this.surface.canvas, scope, (event) => this.press(event));
    this.cue.setAttribute("role", "status");
    const keys = keyLegend([["↑", "↓"], "angle"], [["←", "→"], "power"], [["Space"], "throw"]);
    const foot = h("div", "birds-foot", this.gauge.element, this.hint, keys);
    this.element = h(
      "div",
      "stage birds",
      h("div", "picture", this.surface.canvas, this.cue, foot),
    );
  }

  open(turn: Turn): void {
    // The birds of a stage that is open already fly on.
    if (!this.turn) this.restart(0);
    this.close();
    this.turn = turn;
    this.element.classList.add("open");
    const { title, text } = turn.coaching ?? advice;
    fill(this.hint, h("b", "", title), ` ${text}`);
    this.surface.onDrag((from) => this.pull(from));
  }

  close(): void {
    this.surface.cancelGesture();
    this.turn = this.aim = undefined;
    this.element.classList.remove("open");
  }

  async playBack({ kind }: Move, speed = () => 1): Promise<void> {
    if (kind.case !== "shot") return;
    this.close();
    this.lastAim = aimOfShot(kind.value);
    this.restart(Math.max(0, kind.value.releaseTick - leadTicks), speed);
    await this.fly(kind.value);
  }

  private restart(tick: number, speed?: () => number): void {
    this.flight = undefined;
    this.clock.set(tick, speed);
    this.drawnTick = tick;
  }

  private async fly(shot: Shot): Promise<void> {
    const flight = new Flight(this.birds, shot);
    this.flight = flight;
    while (this.flight === flight && this.clock.read(false) < flight.lastTick)
      await sleep(30, this.scope);
    this.lastFlight = flight;
  }

  private pull(from: Point): Drag | undefined {
    if (!this.turn) return undefined;
    const { fullPull } = new ArenaViewport(this.surface.size);
    // Only what this drag aims can be thrown by it.
    this.aim = undefined;
    this.pulled = { from, to: from };
    return {
      move: (to) => {
        this.pulled = { from, to };
        this.aim = aimOfPull(from, to, fullPull);
      },
      end: (completed) => {
        const { aim } = this;
        this.aim = this.pulled = undefined;
        if (completed && aim) this.release(aim);
      },
    };
  }

  private press(event: KeyboardEvent): boolean {
    if (!this.turn || this.pulled) return false;
    const aim = this.aim ?? this.lastAim ?? firstAim;
    const arrow = arrows[event.key];
    if (arrow) this.aim = nudged(aim, arrow);
    else if (event.key === "Escape") this.aim = undefined;
    else if (event.key !== " ") return false;
    else if (!event.repeat) this.pressSpace(aim);
    return true;
  }

  /** Where a miss costs, a stray Space only takes aim. */
  private pressSpace(aim: Aim): void {
    if (this.aim || !this.turn?.missCosts) this.release(aim);
    else this.aim = aim;
  }

  /** A jump back to tick 0 matters only if some bird moves. */
  private get jumps(): boolean {
    return this.turn !== undefined && this.birds.some(({ speed }) => speed !== 0);
  }

  private release(aim: Aim): void {
    const { turn } = this;
    if (!turn) return;
    if (this.jumps && this.clock.surprise > 0) {
      toast("The birds had just started again, so nothing was thrown.");
      return;
    }
    this.lastAim = aim;
    this.close();
    const shot = shotOf(aim, this.drawnTick);
    this.restart(shot.releaseTick);
    const shown = this.fly(judgeShot(this.birds, shot, turn.assist).played);
    turn.onTry(create(MoveSchema, { kind: { case: "shot", value: shot } }), shown);
  }

  private draw(ctx: Context2D, size: Size): boolean {
    const { birds, turn, aim, lastAim, pulled, flight, lastFlight, clock } = this;
    const viewport = new ArenaViewport(size, areaOf(birds));
    const tick = clock.read(!flight);
    this.drawnTick = tick;
    const aimed = aim && shotOf(aim, tick);
    const ghost =
      aimed && turn?.ghost
        ? new Flight(birds, judgeShot(birds, aimed, turn.assist).played)
        : undefined;
    drawScene(ctx, viewport, { birds, tick, aimed, ghost, flight, lastFlight });

    const { fullPull } = viewport;
    if (pulled) drawPull(ctx, pulled.from, pulled.to, leastPower * fullPull, fullPull);
    else if (turn?.hints && !aim && (turn.coaching || !lastAim)) {
      const kind = turn.coaching?.answer.kind;
      drawPullHint(ctx, viewport, kind?.case === "shot" ? kind.value : shotOf(firstAim, 0));
    }
    if (this.jumps && clock.surprise > 0 && decorates()) {
      ctx.fillStyle = `rgb(255 255 255 / ${0.6 * clock.surprise})`;
      ctx.fillRect(0, 0, size.width, size.height);
    }
    setText(this.cue, this.jumps ? clock.cue : "");
    const hits = turn?.ghost ? `${ghost?.hits.length ?? "–"} of ${birds.length}` : undefined;
    this.gauge.show(aim ?? lastAim ?? firstAim, Boolean(aim ?? flight), aim && lastAim, hits);
    return true;
  }
}
