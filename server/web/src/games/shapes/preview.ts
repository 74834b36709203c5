import { tidyShapes } from "@stonecutter/client/shapes";
import { h } from "../../ui/dom";
import { CuttingCanvas } from "./cutting_canvas";
import { polygon } from "./polygon";

export function createPreview(scope: AbortSignal): HTMLElement {
  const start = polygon([-24, -4], [-12, -19], [4, -18], [20, -17], [26, 3], [12, 19], [-13, 17]);
  const goal = polygon([-16, 5], [0, -13], [16, 5], [9, 13], [-9, 13]);
  const cutting = new CuttingCanvas(
    tidyShapes({ start, goal, par: 0, rotate: false, scale: false }),
    scope,
  );
  cutting.surface.canvas.setAttribute("aria-label", "A rough stone and an outline");
  return h("div", "stage", h("div", "picture", cutting.surface.canvas));
}
