import type { BandStock, GameStock } from "@stonecutter/client/messages";
import { gameTitleOf } from "../games/lookup";
import { stat } from "../play/hud";
import { bar, button, card, h, note } from "../ui/dom";
import { refresh } from "../ui/shell";
import { table } from "../ui/table";
import { number, percent } from "../ui/words";
import type { AdminView } from "./access";

const gauge = (share: number, text: string, style = "") =>
  h("span", "measure", bar(share, style), h("span", "", text));

function stockCard(gameStock: GameStock) {
  const { levels, retired, reserved, bands } = gameStock;
  const fullest = Math.max(1, ...bands.map((band) => band.levels));
  const rowOf = (band: BandStock) => {
    const rate = Number(band.wins) / Number(band.tries);
    const stock = number(band.levels) + (band.target > 0 ? ` / ${number(band.target)}` : "");
    const cells = [
      `${band.minDifficulty}–${band.maxDifficulty}`,
      gauge(band.levels / (band.target || fullest), stock),
      number(band.reserved),
      number(band.tries),
      band.tries > 0 ? gauge(rate, percent(rate), "won") : "",
    ];
    return { cells };
  };
  const tries = bands.reduce((sum, band) => sum + Number(band.tries), 0);
  const totals = Object.entries({
    "In play": levels,
    Reserved: reserved,
    Retired: retired,
    Tries: tries,
  });
  return card(
    gameTitleOf(gameStock),
    h("div", "stats", ...totals.map(([label, value]) => stat(label, number(value)))),
    table(["Difficulty", "Stock / target", "?Reserved", "#Tries", "Win rate"], bands.map(rowOf))
      .element,
  );
}

export const catalogueView: AdminView = async (admin) => {
  const { games } = await admin.getCatalogueStats({});
  return h(
    "div",
    "page",
    h("div", "heading", h("h1", "", "Catalogue"), button("Refresh", refresh)),
    note(
      "The win rate is the share of players' own tries that won. Reserved levels are kept secret for races.",
    ),
    h("div", "columns dense", ...games.map(stockCard)),
  );
};
