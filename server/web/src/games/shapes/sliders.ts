import { h } from "../../ui/dom";
import type { Bench } from "./cutting_canvas";
import type { Shapes } from "./rules";

function dial(label: string, limit: number, step: number) {
  const input = h("input", { type: "range", min: `${-limit}`, max: `${limit}`, step: `${step}` });
  input.setAttribute("aria-label", label);
  const reading = h("output");
  return { input, reading, element: h("label", "dial", h("span", "", label), input, reading) };
}

/** Sliders that turn and resize the piece on a bench, as far as its level allows. */
export class Dials {
  readonly elements: HTMLElement[];
  // To the right is clockwise, as on a knob, and the rules count the other way.
  private readonly turn = dial("Rotate", 180, 0.5);
  // In doublings, so that shrinking has as much of the slider as growing.
  private readonly size = dial("Scale", 2, 0.005);

  /** `moved` is called all through a drag, and `settled` at its end. */
  constructor(
    private readonly bench: Bench,
    allowed: Pick<Shapes, "rotate" | "scale">,
    moved: () => void,
    settled: () => void,
  ) {
    const { turn, size } = this;
    this.elements = [
      allowed.rotate ? [turn.element] : [],
      allowed.scale ? [size.element] : [],
    ].flat();
    turn.input.oninput = () => {
      bench.place(Math.round(-10 * turn.input.valueAsNumber), bench.cuts.scale);
      moved();
    };
    size.input.oninput = () => {
      bench.place(bench.cuts.rotation, Math.round(1000 * 2 ** size.input.valueAsNumber));
      moved();
    };
    turn.input.onchange = size.input.onchange = settled;
  }

  update(enabled: boolean): void {
    const { rotation, scale } = this.bench.cuts;
    const clockwise = -rotation / 10;
    const degrees = clockwise - 360 * Math.trunc(clockwise / 180.01);
    this.turn.input.valueAsNumber = degrees;
    this.turn.reading.value = `${Math.round(degrees)}°`;
    this.size.input.valueAsNumber = Math.log2(scale / 1000);
    this.size.reading.value = `${Math.round(scale / 10)}%`;
    this.turn.input.disabled = this.size.input.disabled = !enabled;
  }
}
