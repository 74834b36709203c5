import { create } from "@bufbuild/protobuf";
import { type Move, MoveSchema } from "@stonecutter/client/messages";
import { type Cuts, cutsOverPar, maxCuts, type Shapes } from "@stonecutter/client/shapes";
import type { Stage, Turn } from "../../stage/stage";
import { confirmed } from "../../ui/dialog";
import { button, fill, h } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { scopeWithin, sleep } from "../../ui/scope";
import { toast } from "../../ui/toast";
import { adviceOn, endsWithLastCut, startOverLabel } from "./advice";
import { Controls } from "./controls";
import { CuttingCanvas, cutMilliseconds, type Line, uncut } from "./cutting_canvas";
import { playCuts } from "./playback";
import { Readings } from "./readings";
import { Sliders } from "./sliders";

const moveOf = (cuts: Cuts) => create(MoveSchema, { kind: { case: "cuts", value: cuts } });

function cutsOf(move?: Move): Cuts {
  if (move?.kind.case !== "cuts") return uncut;
  // A plain copy, since `create` would take a message as it is, with the plain lines added to it.
  const { lines, rotation, scale } = move.kind.value;
  return { lines, rotation, scale: scale || 1000 };
}

export class ShapesStage implements Stage {
  readonly element: HTMLElement;
  private readonly cutting: CuttingCanvas;
  private readonly controls: Controls;
  private readonly sliders: Sliders;
  private readonly readings = new Readings();
  private readonly advice = h("p", "shapes-advice");
  private readonly undo = button([icon("undo"), "Undo"], () => this.takeBack());
  private readonly over = button("", () => this.startOver());
  /** For a winning try that is taken up again, after a reload or a refusal. */
  private readonly submit = button("Hand it in", () => this.handIn(0), "primary");
  private readonly actions = h("div", "row", this.undo, this.over, this.submit);
  private turn?: Turn;
  /** Lasts as long as the present turn or playback. */
  private activity: AbortController;

  constructor(
    private readonly level: Shapes,
    private readonly scope: AbortSignal,
  ) {
    this.activity = scopeWithin(scope);
    this.cutting = new CuttingCanvas(level, scope);
    const [moved, placed] = [() => this.update(), () => this.settle()];
    const isOpen = () => this.turn !== undefined;
    const mayCut = () => this.cutsLeft() > 0;
    const cutter = { isOpen, mayCut, moved, placed, cut: (line?: Line) => this.cut(line) };
    this.controls = new Controls(this.cutting, level, cutter, scope);
    this.sliders = new Sliders(this.cutting, level, moved, placed);
    this.advice.setAttribute("role", "status");
    this.actions.hidden = this.submit.hidden = true;
    const tools = h(
      "div",
      "shapes-tools",
      this.advice,
      this.readings.element,
      h("div", "shapes-sliders", ...this.sliders.elements),
      this.actions,
      this.controls.legend,
    );
    const picture = h("div", "picture", this.cutting.surface.canvas);
    this.element = h("div", "stage shapes", h("div", "shapes-layout", picture, tools));
    this.update();
  }

  open(turn: Turn): void {
    this.close();
    this.turn = turn;
    this.cutting.reset(cutsOf(turn.partialTry));
    this.actions.hidden = false;
    this.undo.hidden = turn.final;
    this.submit.hidden = !this.cutting.verdict().won;
    this.controls.takePointers();
    this.update();
  }

  close(): void {
    this.cutting.surface.cancelGesture();
    this.cutting.dropLine();
    this.activity.abort();
    this.activity = scopeWithin(this.scope);
    this.turn = undefined;
    this.submit.hidden = true;
    this.update();
  }

  async playBack({ kind }: Move, speed = () => 1): Promise<void> {
    if (kind.case !== "cuts") return;
    this.close();
    const scope = this.activity.signal;
    try {
      await playCuts(this.cutting, kind.value, { speed, changed: () => this.update(), scope });
    } catch (error) {
      // To be cut short by a turn or another playback is no failure.
      if (this.scope.aborted || !scope.aborted) throw error;
    }
  }

  private cutsLeft(): number {
    const budget = this.turn?.budgeted ? Math.min(maxCuts, this.level.par + cutsOverPar) : maxCuts;
    return budget - this.cutting.cuts.lines.length;
  }

  private cut(line?: Line): void {
    if (!line) {
      toast("That line misses the stone, so it is not counted.");
      return;
    }
    this.cutting.cut(line);
    this.settle();
  }

  /** A try is handed in as soon as it wins, or when nothing more can be done with it. */
  private settle(): void {
    const { turn } = this;
    if (!turn) return;
    this.submit.hidden = true;
    turn.onPartialTry?.(moveOf(this.cutting.cuts));
    const stuck = this.cutsLeft() === 0 && endsWithLastCut(this.level, turn);
    if (this.cutting.verdict().won || stuck) this.handIn(cutMilliseconds);
    this.update();
  }

  private handIn(pause: number): void {
    const { turn, cutting } = this;
    if (!turn) return;
    this.close();
    const shown = sleep(pause, this.scope).then(() => {
      if (!this.turn && cutting.verdict().won) cutting.celebrate();
    });
    turn.onTry(moveOf(cutting.cuts), shown);
  }

  private takeBack(): void {
    const { cuts } = this.cutting;
    this.cutting.reset({ ...cuts, lines: cuts.lines.slice(0, -1) });
    this.settle();
  }

  private async startOver(): Promise<void> {
    const { turn } = this;
    if (!turn?.final || this.cutting.cuts.lines.length === 0) {
      this.cutting.reset(uncut);
      this.settle();
      return;
    }
    if (!turn.missCosts || (await this.agreesToMiss())) this.handIn(0);
  }

  /** The answer is no if the turn ends first. */
  private agreesToMiss(): Promise<boolean> {
    const [verb, cost] = this.turn?.lastTry
      ? ["Give up", "ends the run"]
      : ["Start over", "costs a try"];
    return confirmed(this.activity.signal, `${verb}?`, `This counts as a miss, and ${cost}.`, verb);
  }

  private update(): void {
    const { turn, cutting, level } = this;
    const { lines, rotation, scale } = cutting.cuts;
    const [made, left] = [lines.length, this.cutsLeft()];
    const onlyPlaced = made === 0 && (rotation !== 0 || scale !== 1000);
    cutting.showsGhost = Boolean(turn?.ghost);
    cutting.showsHandles = turn !== undefined;
    cutting.hint =
      turn?.hints && made === 0 && !onlyPlaced ? cutsOf(turn.coaching?.answer) : undefined;
    cutting.surface.redraw();
    this.readings.show(cutting, level.par, turn?.budgeted ? made + left : undefined);
    this.element.classList.toggle("open", turn !== undefined);
    this.sliders.update(turn !== undefined);
    this.undo.disabled = !turn || made === 0;
    this.over.disabled = this.undo.disabled && !(turn && onlyPlaced);
    this.over.hidden = !this.submit.hidden;
    if (!turn) return;
    const label = onlyPlaced ? "Reset" : startOverLabel(turn);
    if (this.over.textContent !== label) fill(this.over, icon("restart"), label);
    const [first = "", ...more] = adviceOn(level, turn, { made, left, won: !this.submit.hidden });
    const rest = ` ${more.filter(Boolean).join(" ")}`;
    // A screen reader says it afresh whenever it is filled.
    if (this.advice.textContent !== first + rest)
      fill(this.advice, h("b", "", first), h("span", "", rest));
  }
}
