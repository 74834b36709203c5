import type { BandStock, GameStock } from "@stonecutter/client/messages";
import { card, h, link, note, row } from "../../ui/dom";
import { table } from "../../ui/table";
import { number, percent } from "../../ui/words";
import type { Admin, AdminView } from "../access";
import { addressOf } from "../common/address";
import { serversGames, titleIn } from "../common/games";
import { figures, gauge, page, refreshButton } from "../common/layout";

function stockCard(admin: Admin, title: string, gameStock: GameStock) {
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
  return card(
    title,
    figures({ "In play": levels, Reserved: reserved, Retired: retired, Tries: tries }),
    table(["Difficulty", "Stock / target", "?Reserved", "#Tries", "Win rate"], bands.map(rowOf))
      .element,
    admin.isFull && row(link("Browse its levels", addressOf("levels", gameStock.gameName))),
  );
}

export const stockView: AdminView = async (admin) => {
  const [stats, games] = await Promise.all([admin.getCatalogueStats({}), serversGames(admin)]);
  const cards = stats.games.map((stock) => stockCard(admin, titleIn(games, stock), stock));
  return page(
    "Stock",
    [refreshButton()],
    note(
      "The win rate is the share of players' own tries that won. Reserved levels are kept secret for races.",
    ),
    h("div", "columns dense", ...cards),
  );
};
