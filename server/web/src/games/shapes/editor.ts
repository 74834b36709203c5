import { create } from "@bufbuild/protobuf";
import { type Level, LevelSchema } from "@stonecutter/client/messages";
import { RulesError } from "@stonecutter/client/rules";
import { type Cuts, judgeCuts, maxCuts, type Shapes, tidyShapes } from "@stonecutter/client/shapes";
import { Stored } from "../../connection/storage";
import type { Point } from "../../stage/geometry";
import { button, fill, h, note, row } from "../../ui/dom";
import { scopeWithin } from "../../ui/time";
import type { LevelEditor } from "../level_editor";
import { CuttingCanvas, uncut } from "./cutting_canvas";
import { OutlineEditor } from "./outline_editor";
import { Sliders } from "./sliders";

const firstCorners = [
  [-22, -8],
  [-6, -22],
  [18, -16],
  [24, 6],
  [6, 22],
  [-16, 16],
].map(([x = 0, y = 0]) => ({ x: x * 1000, y: y * 1000 }));

/** A level is made as it is played: draw the stone, and what your cuts leave of it is the goal. */
export class ShapesEditor implements LevelEditor {
  readonly picture = h("div", "stage");
  readonly controls = h("div", "controls");
  private readonly draft = new Stored<{ corners: Point[]; cuts: Cuts }>("draft.shapes");
  private readonly corners = this.draft.get()?.corners ?? structuredClone(firstCorners);
  private cuts = this.draft.get()?.cuts ?? uncut;
  private step?: AbortController;

  constructor(
    private readonly changed: () => void,
    private readonly scope: AbortSignal,
  ) {
    this.drawStone();
  }

  level(): Level {
    const stone = this.stone();
    const { lines, rotation, scale } = this.cuts;
    if (lines.length === 0) throw new RulesError("goal", "cut the stone to make it");
    const goal = judgeCuts(stone, this.cuts).placed;
    const value = tidyShapes({
      ...stone,
      goal,
      par: lines.length,
      rotate: rotation !== 0,
      scale: scale !== 1000,
    });
    if (judgeCuts(value, uncut).won)
      throw new RulesError("goal", "is matched with no cut; cut more off");
    const solution = { kind: { case: "cuts" as const, value: this.cuts } };
    return create(LevelSchema, { puzzle: { case: "shapes", value }, solution });
  }

  private stone(): Shapes {
    return tidyShapes({
      start: this.corners,
      goal: this.corners,
      par: 0,
      rotate: true,
      scale: true,
    });
  }

  private edited(cuts: Cuts): void {
    this.cuts = cuts;
    this.draft.set({ corners: this.corners, cuts });
    this.changed();
  }

  private begin(drawing: boolean): { scope: AbortSignal; steps: HTMLElement } {
    this.step?.abort();
    this.step = scopeWithin(this.scope);
    const steps = row(
      button("1. Draw the stone", () => this.drawStone(), drawing ? "small primary" : "small"),
      button("2. Cut the goal", () => this.cutGoal(), drawing ? "small" : "small primary"),
    );
    return { scope: this.step.signal, steps };
  }

  private drawStone(): void {
    const { scope, steps } = this.begin(true);
    const outline = new OutlineEditor(this.corners, () => this.edited(uncut), scope);
    fill(this.picture, h("div", "picture", outline.surface.canvas));
    fill(
      this.controls,
      steps,
      note(
        "Press to add a corner. Drag a corner, or the dot on a side. A change here drops the cuts.",
      ),
      row(
        button("Remove corner", () => outline.removeCorner(), "small"),
        button("Clear", () => outline.clear(), "small"),
      ),
    );
  }

  private cutGoal(): void {
    const stone = this.stone();
    const { scope, steps } = this.begin(false);
    const cutting = new CuttingCanvas(stone, scope);
    cutting.showsGoal = false;
    const update = () => {
      sliders.update(true);
      this.edited(cutting.cuts);
    };
    const sliders: Sliders = new Sliders(cutting, stone, update, () => {});
    cutting.reset(this.cuts);
    sliders.update(true);
    cutting.surface.onDrag((from) =>
      cutting.drawLine(from, (line) => {
        if (!line || cutting.cuts.lines.length === maxCuts) return;
        cutting.cut(line);
        update();
      }),
    );
    const undo = () => {
      cutting.reset({ ...cutting.cuts, lines: cutting.cuts.lines.slice(0, -1) });
      update();
    };
    fill(this.picture, h("div", "picture", cutting.surface.canvas));
    fill(
      this.controls,
      steps,
      note(
        "Drag lines across the stone. What is left is the goal. Turn or resize it, and players must too.",
      ),
      ...sliders.elements,
      row(button("Undo", undo, "small")),
    );
  }
}
