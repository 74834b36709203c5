import type { Game } from "../games/game";
import { games } from "../games/lookup";
import { h, link, note, row } from "../ui/dom";
import { icon } from "../ui/icons";
import type { View } from "../ui/shell";

function previewLink(game: Game, scope: AbortSignal) {
  const picture = game.createPreview?.(scope);
  if (!picture) return undefined;
  picture.inert = true;
  const preview = link(picture, `#/play/${game.name}`, "preview");
  preview.setAttribute("aria-label", game.title);
  return preview;
}

function gameCard(game: Game, scope: AbortSignal) {
  const { name, title, summary } = game;
  const choices = row(
    link([icon("play"), `Play ${title}`], `#/play/${name}`, "button primary"),
    link("Daily", `#/daily/${name}`),
    link("Practice", `#/practice/${name}`),
  );
  const preview = previewLink(game, scope);
  return h("section", "card feature", preview, h("h2", "", title), note(summary), choices);
}

function headline(): string {
  const total = ["One", "Two", "Three", "Four", "Five"][games.length - 1] ?? games.length;
  return `One stone. ${total} ${games.length === 1 ? "puzzle" : "puzzles"}.`;
}

export const homeView: View = (scope) =>
  h(
    "div",
    "page",
    h(
      "div",
      "intro",
      h("h1", "", headline()),
      note("Every level can be won, and every score can be watched again."),
    ),
    h("div", "columns", ...games.map((game) => gameCard(game, scope))),
  );
