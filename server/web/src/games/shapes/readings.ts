import { winningDifference } from "@stonecutter/client/shapes";
import { bar, fill, h } from "../../ui/dom";
import type { CuttingCanvas } from "./cutting_canvas";
import { likeness } from "./words";

/** How near the piece is to its goal, and how many cuts that has taken. */
export class Readings {
  private readonly gauge = h("div", "shapes-gauge");
  private readonly tally = h("div", "stat");
  readonly element = h("div", "shapes-readings", this.gauge, this.tally);

  show(cutting: CuttingCanvas, par: number, budget?: number): void {
    const ghost = cutting.ghostVerdict();
    const { difference, won } = ghost ?? cutting.verdict();
    const label = `${ghost ? "Ghost" : "Match"} · ${likeness(winningDifference)} wins`;
    fill(
      this.gauge,
      h("div", "", h("span", "", label), h("b", "", likeness(difference))),
      bar(1 - difference / 1000, won ? "won" : ""),
    );
    const made = `${cutting.cuts.lines.length}${budget === undefined ? "" : ` of ${budget}`}`;
    fill(this.tally, h("span", "", `Cuts · par ${par}`), h("b", "", made));
  }
}
