import { h } from "../../ui/dom";
import { percent } from "../../ui/words";
import type { Aim } from "./aim";

const degrees = (angle: number) => `${angle.toFixed(1)}°`;

/** It is set for every frame, and most change nothing. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function reading(label: string, picture?: HTMLElement) {
  const [value, last] = [h("b"), h("span")];
  const words = h("div", "", h("span", "", label), value, last);
  return { value, last, element: h("div", "birds-reading", picture, words) };
}

/** The aim in figures, beside the last throw's, so that a player can correct it by a known amount. */
export class AimGauge {
  private readonly dial = h("i", "birds-dial");
  private readonly meter = h("i", "birds-meter");
  private readonly angle = reading("Angle", this.dial);
  private readonly power = reading("Power", this.meter);
  private readonly forecast = reading("Would hit");
  readonly element = h(
    "div",
    "birds-gauge",
    this.angle.element,
    this.power.element,
    this.forecast.element,
  );

  /** `hits` is given only where a ghost is allowed. */
  show(aim: Aim, active: boolean, last?: Aim, hits?: string): void {
    this.element.classList.toggle("active", active);
    this.dial.style.setProperty("--angle", `${-aim.angle}deg`);
    this.meter.style.setProperty("--power", percent(aim.power));
    setText(this.angle.value, degrees(aim.angle));
    setText(this.power.value, percent(aim.power));
    setText(this.angle.last, last ? `last ${degrees(last.angle)}` : "");
    setText(this.power.last, last ? `last ${percent(last.power)}` : "");
    setText(this.forecast.value, hits ?? "");
    this.forecast.element.hidden = hits === undefined;
  }
}
