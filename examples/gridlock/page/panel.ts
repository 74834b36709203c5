// The figures, buttons and words around the car park.
import { Phase } from "@stonecutter/client/messages";
import { readLevel } from "../src/rules.js";
import { byId, element } from "./dom.js";
import type { Game } from "./game.js";

export const buttons = {
  undo: byId<HTMLButtonElement>("undo"),
  reset: byId<HTMLButtonElement>("reset"),
  skip: byId<HTMLButtonElement>("skip"),
};

function adviceFor({ phase, canSkip, slides }: Game, par: number): string {
  if (phase === Phase.OVER) return "That run is over, and its score stands. Ready for another?";
  if (slides.length > par)
    return "A win over par earns a share of the points. Undo and reset are free.";
  if (phase === Phase.WARM_UP)
    return "Slide the cars along their lanes, and drive the red one out.";
  return `Win within par for full points. ${canSkip ? "A skip costs a try." : "You have no try left to skip with."}`;
}

export function showPanel(game: Game, open: boolean, problem?: string): void {
  const { phase, slides } = game;
  const { par = 1 } = readLevel(game.level);
  const over = phase === Phase.OVER;
  byId("place").textContent = over ? "Run over" : `Level ${game.levelsBeaten + 1}`;
  byId("slides").textContent = `${slides.length}`;
  byId("slides").classList.toggle("over", slides.length > par);
  byId("par").textContent = `${par}`;
  byId("tries").textContent = phase === Phase.WARM_UP ? "∞" : `${game.triesLeft}`;
  byId("score").textContent = game.score.toLocaleString();
  buttons.undo.disabled = buttons.reset.disabled = !open || slides.length === 0;
  buttons.skip.disabled = !open;
  buttons.skip.textContent = over ? "New run" : game.canSkip ? "Skip" : "End run";
  advise(problem ?? adviceFor(game, par), problem !== undefined);
}

export function advise(text: string, isProblem: boolean): void {
  const advice = byId("advice");
  if (advice.textContent !== text) advice.textContent = text;
  advice.classList.toggle("problem", isProblem);
}

/** Covers the car park, or with no title uncovers it. */
export function showVerdict(title?: string, detail = ""): void {
  byId("verdict").hidden = !title;
  byId("verdict").replaceChildren(element("b", "", title ?? ""), element("span", "", detail));
}
