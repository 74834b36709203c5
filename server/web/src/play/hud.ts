import { type Child, fill, h, link } from "../ui/dom";
import { icon } from "../ui/icons";

/** The bar above a stage: where the player is, how they stand and what else they can do. */
export class Hud {
  private readonly subtitle = h("span");
  readonly stats = h("div", "stats");
  readonly actions = h("div", "row actions");
  private readonly stakes = h("p");
  readonly element: HTMLElement;

  /** With `help`, there is a line beneath for what is at stake, and that stands at its end. */
  constructor(title: Child, back = "#/", help?: HTMLElement) {
    const leave = link(icon("back"), back, "button plain");
    leave.setAttribute("aria-label", "Back");
    const heading = h("div", "title", h("h1", "", title), this.subtitle);
    const bar = h("div", "hud", leave, heading, this.stats, this.actions);
    this.stakes.setAttribute("role", "status");
    this.element = h("div", "", bar, help && h("div", "stakes", this.stakes, help));
  }

  tell(text: string, urgent = false): void {
    fill(this.stakes, text);
    this.stakes.className = urgent ? "urgent" : "";
  }

  describe(...parts: Child[]): void {
    fill(this.subtitle, ...parts);
  }
}

/** A view that fills the window. */
export function gameLayout(hud: Hud, main: HTMLElement, aside?: HTMLElement) {
  return h("div", "game", hud.element, h("div", "game-body", main, aside));
}
