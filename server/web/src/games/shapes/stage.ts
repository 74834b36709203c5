import { create } from "@bufbuild/protobuf";
import { type Move, MoveSchema } from "@stonecutter/client/messages";
import {
  type Cuts,
  cutsOverPar,
  maxCuts,
  type Shapes,
  winningDifference,
} from "@stonecutter/client/shapes";
import { between, easeOut, mix, type Point } from "../../stage/geometry";
import type { Stage, Turn } from "../../stage/stage";
import type { Drag } from "../../stage/surface";
import { toast } from "../../ui/dialog";
import { bar, button, type Child, fill, h } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { sleep } from "../../ui/time";
import { CuttingCanvas, cutMilliseconds, uncut } from "./cutting_canvas";
import { Sliders } from "./sliders";
import { radiusOf } from "./viewport";
import { likeness } from "./words";

const moveOf = (cuts: Cuts) => create(MoveSchema, { kind: { case: "cuts", value: cuts } });

function cutsOf(move?: Move): Cuts {
  if (move?.kind.case !== "cuts") return uncut;
  // A plain copy, since `create` would take a message as it is, with the plain lines added to it.
  const { lines, rotation, scale } = move.kind.value;
  return { lines, rotation, scale };
}

export class ShapesStage implements Stage {
  readonly element: HTMLElement;
  private readonly cutting: CuttingCanvas;
  private readonly sliders: Sliders;
  private readonly advice = h("p", "shapes-advice");
  private readonly gauge = h("div", "shapes-gauge");
  private readonly tally = h("div", "stat");
  private readonly undo = button([icon("undo"), "Undo"], () => this.takeBack());
  private readonly over = button("", () => this.startOver());
  private readonly actions = h("div", { className: "row", hidden: true }, this.undo, this.over);
  private turn?: Turn;

  constructor(
    private readonly level: Shapes,
    private readonly scope: AbortSignal,
  ) {
    this.cutting = new CuttingCanvas(level, scope);
    this.sliders = new Sliders(
      this.cutting,
      level,
      () => this.update(),
      () => this.settle(),
    );
    const picture = h("div", "picture", this.cutting.surface.canvas);
    const tools = h(
      "div",
      "shapes-tools",
      this.advice,
      this.gauge,
      this.tally,
      ...this.sliders.elements,
      this.actions,
    );
    this.element = h("div", "stage shapes", picture, tools);
    this.update();
  }

  open(turn: Turn): void {
    this.turn = turn;
    this.actions.hidden = false;
    this.undo.hidden = turn.final;
    fill(this.over, icon("restart"), turn.missCosts ? "Start over, for a try" : "Start over");
    this.cutting.surface.onDrag((from) => this.slice(from));
    this.cutting.reset(cutsOf(turn.partialTry));
    this.update();
  }

  close(): void {
    this.turn = undefined;
    this.update();
  }

  async playBack({ kind }: Move, speed = () => 1): Promise<void> {
    if (kind.case !== "cuts") return;
    const { cutting } = this;
    const { lines, rotation } = kind.value;
    const scale = kind.value.scale || 1000;
    cutting.reset();
    this.close();
    await this.animate(400, speed);
    for (const line of lines) {
      const [from, to] = this.across(line.a ?? { x: 0, y: 0 }, line.b ?? { x: 0, y: 0 });
      await this.animate(600, speed, (share) => {
        cutting.pendingCut = { line, from, to: between(from, to, 0.05 + 0.95 * easeOut(share)) };
      });
      cutting.pendingCut = undefined;
      cutting.cut(line);
      await this.animate(cutMilliseconds, speed);
    }
    if (rotation !== 0 || scale !== 1000) {
      await this.animate(900, speed, (share) => {
        cutting.place(
          Math.round(rotation * easeOut(share)),
          Math.round(mix(1000, scale, easeOut(share))),
        );
      });
    }
    if (cutting.verdict().won) cutting.celebrate();
    await this.animate(700, speed);
  }

  /** The stretch of a line that passes the stone, wherever its two points were given. */
  private across(a: Point, b: Point): [Point, Point] {
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const nearest = -(a.x * (b.x - a.x) + a.y * (b.y - a.y)) / length ** 2;
    const half = (0.9 * radiusOf(this.cutting.verdict().piece)) / length;
    return [between(a, b, nearest - half), between(a, b, nearest + half)];
  }

  private async animate(milliseconds: number, speed: () => number, step?: (share: number) => void) {
    for (let share = 0, last = performance.now(); share < 1; ) {
      await sleep(16, this.scope);
      const now = performance.now();
      share = Math.min(1, share + ((now - last) * speed()) / milliseconds);
      last = now;
      step?.(share);
      this.cutting.surface.redraw();
      this.update();
    }
  }

  private cutsLeft(): number {
    const budget = this.turn?.budgeted ? Math.min(maxCuts, this.level.par + cutsOverPar) : maxCuts;
    return budget - this.cutting.cuts.lines.length;
  }

  private slice(from: Point): Drag | undefined {
    if (!this.turn || this.cutsLeft() === 0) return undefined;
    return this.cutting.drawLine(from, (line) => {
      if (!this.turn) return;
      if (!line) return toast("That line misses the stone, so it is not counted.");
      this.cutting.cut(line);
      this.settle();
    });
  }

  /** A try is handed in as soon as it wins, or when nothing more can be done with it. */
  private settle(): void {
    this.turn?.onPartialTry?.(moveOf(this.cutting.cuts));
    const stuck = this.turn?.final && this.cutsLeft() === 0 && this.sliders.elements.length === 0;
    if (this.cutting.verdict().won || stuck) this.handIn(cutMilliseconds);
    this.update();
  }

  private handIn(pause: number): void {
    const { turn, cutting } = this;
    if (!turn) return;
    this.close();
    const shown = sleep(pause, this.scope).then(() => {
      if (cutting.verdict().won) cutting.celebrate();
    });
    turn.onTry(moveOf(cutting.cuts), shown);
  }

  private takeBack(): void {
    const { cuts } = this.cutting;
    this.cutting.reset({ ...cuts, lines: cuts.lines.slice(0, -1) });
    this.update();
  }

  private startOver(): void {
    if (this.turn?.final && this.cutting.cuts.lines.length > 0) {
      this.handIn(0);
      return;
    }
    this.cutting.reset(uncut);
    this.settle();
  }

  private update(): void {
    const { turn, cutting, level } = this;
    const { difference, won } = cutting.verdict();
    const made = cutting.cuts.lines.length;
    const target = h("span", "", `Match · ${likeness(winningDifference)} wins`);
    fill(
      this.gauge,
      h("div", "", target, h("b", "", likeness(difference))),
      bar(1 - difference / 1000, won ? "won" : ""),
    );
    const budget = turn?.budgeted ? ` of ${made + this.cutsLeft()}` : "";
    fill(this.tally, h("span", "", `Cuts · par ${level.par}`), h("b", "", `${made}${budget}`));
    this.element.classList.toggle("open", turn !== undefined);
    this.sliders.update(turn !== undefined);
    this.undo.disabled = this.over.disabled = !turn || made === 0;
    cutting.showsHint = Boolean(turn?.hints) && made === 0;
    if (turn) fill(this.advice, ...this.adviceOn(turn));
  }

  private adviceOn({ hints }: Turn): Child[] {
    const { rotate, scale } = this.level;
    const say = (first: string, rest: string) => [h("b", "", first), ` ${rest}`];
    if (this.cutsLeft() === 0) {
      return say(
        "No cuts left.",
        rotate || scale ? "Fit it with the sliders, or start over." : "Start over.",
      );
    }
    if (rotate || scale) {
      const change = [rotate && "turned", scale && "resized"].filter(Boolean).join(" and ");
      return say(
        `The outline is ${change}.`,
        "Drag lines to cut its shape, and fit it with the sliders.",
      );
    }
    const rest = hints
      ? "The larger part stays, and slides to the centre."
      : "Within par, it is perfect.";
    return say("Drag a line to cut the stone to the outline.", rest);
  }
}
