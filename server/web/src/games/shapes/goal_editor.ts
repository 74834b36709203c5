import { type Cuts, maxCuts } from "@stonecutter/client/shapes";
import { button, fill, note, row } from "../../ui/dom";
import { toast } from "../../ui/toast";
import { sameJson } from "../level_editor";
import { Controls, type Cutter } from "./controls";
import { CuttingCanvas, type Line } from "./cutting_canvas";
import { type ShapesDraft, stoneOf } from "./editor_draft";
import { Sliders } from "./sliders";
import { likeness } from "./words";

/** Cuts, turns and resizes a stone into the goal. */
export class GoalEditor {
  readonly canvas: HTMLElement;
  readonly controls: HTMLElement[];
  private readonly cutting: CuttingCanvas;
  private readonly sliders: Sliders;
  private readonly advice = note();
  private readonly removeCut = button("Remove the last cut", () => this.takeBack(), "small");
  private cuts?: Cuts;

  constructor(
    draft: ShapesDraft,
    private readonly changed: (cuts: Cuts, gesture?: symbol) => void,
    scope: AbortSignal,
  ) {
    const stone = stoneOf(draft);
    const cutting = new CuttingCanvas(stone, scope);
    this.cutting = cutting;
    this.canvas = cutting.surface.canvas;
    cutting.showsHandles = true;
    // One press, of a pointer or of a key that is held, is one step.
    let gesture = Symbol();
    for (const type of ["pointerup", "keyup"])
      addEventListener(type, () => (gesture = Symbol()), { signal: scope });
    const moved = () => {
      if (!sameJson(cutting.cuts, this.cuts)) changed(cutting.cuts, gesture);
    };
    const cutter: Cutter = {
      isOpen: () => true,
      mayCut: () => true,
      cut: (line) => this.cut(line),
      moved,
      placed: moved,
    };
    const controls = new Controls(cutting, stone, cutter, scope);
    controls.takePointers();
    this.sliders = new Sliders(cutting, stone, moved, moved);
    this.controls = [this.advice, ...this.sliders.elements, row(this.removeCut), controls.legend];
  }

  /** The draft has the stone that this began with. */
  show({ cuts, opened }: ShapesDraft): void {
    const { cutting } = this;
    this.cuts = cuts;
    cutting.showsGoal = Boolean(opened);
    if (cuts !== cutting.cuts) cutting.reset(cuts);
    this.sliders.update(true);
    this.removeCut.disabled = cuts.lines.length === 0;
    fill(
      this.advice,
      opened
        ? `The outline is the stored goal, which these cuts match to ${likeness(cutting.verdict().difference)}. After any edit, the goal is what the cuts leave, in a new level.`
        : "Drag lines across the stone. What is left is the goal. Turn or resize it, and players must too.",
    );
  }

  private cut(line: Line | undefined): void {
    const { cutting } = this;
    if (!line) toast("That line misses the stone.");
    else if (cutting.cuts.lines.length === maxCuts) toast(`A goal can take ${maxCuts} cuts.`);
    else {
      cutting.cut(line);
      this.changed(cutting.cuts);
    }
  }

  private takeBack(): void {
    const { cuts } = this.cutting;
    this.changed({ ...cuts, lines: cuts.lines.slice(0, -1) });
  }
}
