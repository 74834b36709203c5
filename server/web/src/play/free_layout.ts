import type { StageContainer } from "../stage/container";
import { button, h } from "../ui/dom";
import { gameLayout, type Hud } from "./hud";

/** A game's layout, with a bar that has room for the buttons of practice or a lesson. */
export function freeLayout(hud: Hud, container: StageContainer): HTMLElement {
  const layout = gameLayout(hud, container.element);
  layout.classList.add("unscored");
  return layout;
}

/** On a narrow screen it shows only `short`. */
export function shrinkingButton(label: string, short: string, action: () => unknown) {
  const element = button([h("span", "if-wide", label), h("span", "if-narrow", short)], action);
  element.setAttribute("aria-label", label);
  return element;
}
