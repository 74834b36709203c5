import type { Shapes } from "@stonecutter/client/shapes";
import { h } from "../../ui/dom";
import type { CuttingCanvas } from "./cutting_canvas";

function slider(label: string, limit: number, step: number) {
  const input = h("input", { type: "range", min: `${-limit}`, max: `${limit}`, step: `${step}` });
  input.setAttribute("aria-label", label);
  const reading = h("output");
  return {
    input,
    reading,
    element: h("label", "shapes-slider", h("span", "", label), input, reading),
  };
}

/** Sliders that turn and resize the piece on a canvas, as far as its level allows. */
export class Sliders {
  readonly elements: HTMLElement[];
  // To the right is clockwise, as on a knob, and the rules count the other way.
  private readonly rotate = slider("Rotate", 180, 0.5);
  // In doublings, so that shrinking has as much of the slider as growing.
  private readonly resize = slider("Scale", 2, 0.005);

  /** `moved` is called all through a drag, and `settled` at its end. */
  constructor(
    private readonly cutting: CuttingCanvas,
    allowed: Pick<Shapes, "rotate" | "scale">,
    moved: () => void,
    settled: () => void,
  ) {
    const { rotate, resize } = this;
    this.elements = [
      allowed.rotate ? [rotate.element] : [],
      allowed.scale ? [resize.element] : [],
    ].flat();
    rotate.input.oninput = () => {
      cutting.place(Math.round(-10 * rotate.input.valueAsNumber), cutting.cuts.scale);
      moved();
    };
    resize.input.oninput = () => {
      cutting.place(cutting.cuts.rotation, Math.round(1000 * 2 ** resize.input.valueAsNumber));
      moved();
    };
    rotate.input.onchange = resize.input.onchange = settled;
  }

  update(enabled: boolean): void {
    const { rotation, scale } = this.cutting.cuts;
    const clockwise = -rotation / 10;
    const degrees = clockwise - 360 * Math.trunc(clockwise / 180.01);
    this.rotate.input.valueAsNumber = degrees;
    this.rotate.reading.value = `${Math.round(degrees)}°`;
    this.resize.input.valueAsNumber = Math.log2(scale / 1000);
    this.resize.reading.value = `${Math.round(scale / 10)}%`;
    this.rotate.input.disabled = this.resize.input.disabled = !enabled;
  }
}
