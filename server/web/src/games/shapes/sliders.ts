import { arrows } from "../../stage/keys";
import { h } from "../../ui/dom";
import type { CuttingCanvas } from "./cutting_canvas";
import { type Freedoms, leastTurn, snappedRotation, snappedScale, stepped } from "./placing";

function slider(label: string, limit: number, step: number) {
  const input = h("input", { type: "range", min: `${-limit}`, max: `${limit}`, step: `${step}` });
  input.setAttribute("aria-label", label);
  const reading = h("output");
  // The slider says it already.
  reading.setAttribute("aria-live", "off");
  return {
    input,
    element: h("label", "shapes-slider", h("span", "", label), input, reading),
    show(value: number, text: string, enabled: boolean) {
      input.valueAsNumber = value;
      input.disabled = !enabled;
      input.setAttribute("aria-valuetext", text);
      reading.value = text;
    },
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
    allowed: Freedoms,
    moved: () => void,
    settled: () => void,
  ) {
    const { rotate, resize } = this;
    this.elements = [
      allowed.rotate ? [rotate.element] : [],
      allowed.scale ? [resize.element] : [],
    ].flat();
    rotate.input.oninput = () => {
      cutting.place(snappedRotation(-10 * rotate.input.valueAsNumber), cutting.cuts.scale);
      moved();
    };
    resize.input.oninput = () => {
      cutting.place(cutting.cuts.rotation, snappedScale(1000 * 2 ** resize.input.valueAsNumber));
      moved();
    };
    for (const { input } of [rotate, resize]) {
      input.onchange = settled;
      // The browser's own step is so small that it would snap back.
      input.onkeydown = (event) => {
        const arrow = arrows[event.key];
        if (!arrow || event.altKey || event.metaKey) return;
        event.preventDefault();
        const by = arrow.right + arrow.up;
        const [turns, sizes] = input === rotate.input ? [by, 0] : [0, by];
        const { rotation, scale } = stepped(cutting.cuts, turns, sizes);
        cutting.place(rotation, scale);
        moved();
        settled();
      };
    }
  }

  /** The readings are exact, whatever set the piece. */
  update(enabled: boolean): void {
    const { rotation, scale } = this.cutting.cuts;
    const clockwise = -leastTurn(rotation) / 10;
    this.rotate.show(clockwise, `${clockwise}°`, enabled);
    this.resize.show(Math.log2(scale / 1000), `${scale / 10}%`, enabled);
  }
}
