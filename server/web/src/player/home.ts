import { Game } from "stonecutter/v1/level_pb";
import { BirdsStage } from "../games/birds/stage";
import { CuttingCanvas } from "../games/shapes/cutting_canvas";
import { tidyShapes } from "../games/shapes/rules";
import { h, link, note, row } from "../ui/dom";
import { icon } from "../ui/icons";
import type { View } from "../ui/shell";
import { gameSlug, gameTitle } from "../ui/words";

function birdsPicture(scope: AbortSignal): HTMLElement {
  const birds = [
    { x: 700_000, y: 700_000, speed: 900, left: 500_000, right: 1_100_000 },
    { x: 1_250_000, y: 540_000, speed: -1_200, left: 850_000, right: 1_450_000 },
    { x: 900_000, y: 360_000, speed: 600, left: 700_000, right: 1_150_000 },
  ];
  return new BirdsStage(birds, scope).element;
}

function shapesPicture(scope: AbortSignal): HTMLElement {
  const polygon = (...corners: [number, number][]) =>
    corners.map(([x, y]) => ({ x: x * 1000, y: y * 1000 }));
  const start = polygon([-24, -4], [-12, -19], [4, -18], [20, -17], [26, 3], [12, 19], [-13, 17]);
  const goal = polygon([-16, 5], [0, -13], [16, 5], [9, 13], [-9, 13]);
  const cutting = new CuttingCanvas(
    tidyShapes({ start, goal, par: 0, rotate: false, scale: false }),
    scope,
  );
  return h("div", "stage", h("div", "picture", cutting.surface.canvas));
}

function gameCard(game: Game, picture: HTMLElement, text: string) {
  const slug = gameSlug(game);
  picture.inert = true;
  const preview = link(picture, `#/play/${slug}`, "preview");
  preview.setAttribute("aria-label", gameTitle(game));
  const choices = row(
    link([icon("play"), `Play ${gameTitle(game)}`], `#/play/${slug}`, "button primary"),
    link("Daily", `#/daily/${slug}`),
    link("Practice", `#/practice/${slug}`),
  );
  return h("section", "card feature", preview, h("h2", "", gameTitle(game)), note(text), choices);
}

export const homeView: View = (scope) =>
  h(
    "div",
    "page",
    h(
      "div",
      "intro",
      h("h1", "", "One stone. Two puzzles."),
      note("Every level can be won, and every score can be watched again."),
    ),
    h(
      "div",
      "columns",
      gameCard(
        Game.BIRDS,
        birdsPicture(scope),
        "Pick your moment, and bring down every bird with a single stone.",
      ),
      gameCard(
        Game.SHAPES,
        shapesPicture(scope),
        "Cut a rough stone to the outline, in as few straight cuts as you can.",
      ),
    ),
  );
