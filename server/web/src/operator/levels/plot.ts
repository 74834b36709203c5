import { type LevelStats, LevelUse } from "@stonecutter/client/messages";
import { card, fill, h, link, note, panel } from "../../ui/dom";
import { table } from "../../ui/table";
import { count, number } from "../../ui/words";
import type { AdminView } from "../access";
import { addressOf } from "../common/address";
import { chooser, filterBar } from "../common/filters";
import { gameChoices, serversGames } from "../common/games";
import { page } from "../common/layout";
import { mostPlayed, truncationNote } from "./listing";
import { scatter } from "./scatter";
import { levelAddress, levelLink } from "./status";

const mostListed = 10;

const errorOf = (level: LevelStats) => Math.abs(level.learnedDifficulty - level.expectedDifficulty);

/** The outliers, which is also the way to them without a pointer. */
function furthestCard(played: LevelStats[]) {
  const furthest = [...played].sort((a, b) => errorOf(b) - errorOf(a)).slice(0, mostListed);
  const rows = furthest.map(({ id, difficulty, learnedDifficulty, players }) => ({
    href: levelAddress(id),
    cells: [levelLink(id), `${difficulty}`, `${learnedDifficulty}`, number(players)],
  }));
  return card(
    "Furthest from the line",
    table(["Level", "#Rated", "#Learned", "?Players"], rows).element,
  );
}

export const plotView: AdminView = async (admin, _scope, named = "") => {
  const games = await serversGames(admin, named);
  const gameName = named || (games[0]?.gameName ?? "");
  const asked = { gameName, use: LevelUse.CATALOGUE, retired: false };
  const { levels, truncated } = await mostPlayed(admin, asked);
  const played = levels.filter(({ players }) => players > 0);
  const pointed = note("Point at a level, or press it to open it.");
  const describe = ({ id, difficulty, learnedDifficulty, players }: LevelStats) =>
    fill(
      pointed,
      `${id}: rated ${difficulty}, learned ${learnedDifficulty}, ${count(players, "player")}`,
    );
  return page(
    "Rated against learned",
    [link("Browse the levels", addressOf("levels", gameName))],
    filterBar(chooser("Game", gameChoices(games), gameName, (name) => addressOf("plot", name))),
    note(
      `Players have met ${number(played.length)} of ${count(levels.length, "level")} in play. `,
      "The line is what each rating usually turns out to be. Levels above it are harder than that. ",
      truncated && truncationNote,
    ),
    played.length > 0 &&
      h("div", "columns", panel(scatter(played, levels, describe), pointed), furthestCard(played)),
  );
};
