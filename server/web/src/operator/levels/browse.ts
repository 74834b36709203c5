import type { GameInfo, LevelStats } from "@stonecutter/client/messages";
import { h, link, note, row } from "../../ui/dom";
import { pagedTable, type Row } from "../../ui/table";
import { percent, when } from "../../ui/words";
import type { Admin, AdminView } from "../access";
import { addressOf, chosen } from "../common/address";
import { chooser, filterBar, finder } from "../common/filters";
import { gameChooser, serversGames, titleIn } from "../common/games";
import { captioned, figures, page } from "../common/layout";
import { filters, listerOf, orders, truncationNote } from "./listing";
import { levelPicture } from "./picture";
import { levelAddress, levelLink, levelTags, retireButton } from "./status";

function tileOf(admin: Admin, level: LevelStats, games: GameInfo[]): Row {
  const { id, players, firstTryWins, importTime } = level;
  const game = games.find(({ gameName }) => gameName === level.gameName);
  const cells = [
    levelPicture(admin, id, game),
    captioned(
      [h("div", "", h("b", "", titleIn(games, level)), ...levelTags(level)), levelLink(id)],
      importTime && `Published ${when(importTime)}`,
    ),
    figures({
      Rated: level.difficulty,
      Learned: level.learnedDifficulty,
      Players: players,
      "First try": players > 0 ? percent(firstTryWins / players) : "–",
    }),
    row(retireButton(admin, level)),
  ];
  return { cells, href: levelAddress(id) };
}

const choicesOf = (choices: Record<string, [string, unknown]>) =>
  Object.entries(choices).map(([key, [label]]): [string, string] => [label, key]);

/** #/levels/GAME/FILTER/ORDER, of which any may be empty. */
export const levelsView: AdminView = async (admin, _scope, gameName = "", ...rest) => {
  const [filterKey, [, asked]] = chosen(filters, rest[0]);
  const [orderKey, [, order]] = chosen(orders, rest[1]);
  const games = await serversGames(admin, gameName);
  const fetchPage = await listerOf(admin, { ...asked, gameName }, order);
  const truncation = note();
  const headings = ["Picture", "Level", "Figures", ""];
  const tiles = await pagedTable(headings, "There is no such level.", async (pageToken) => {
    const { levels, nextPageToken, truncated } = await fetchPage(pageToken);
    if (truncated) truncation.textContent = truncationNote;
    return { rows: levels.map((level) => tileOf(admin, level, games)), nextPageToken };
  });
  const at = (...parts: string[]) => addressOf("levels", ...parts);
  return page(
    "Levels",
    [
      link("Just published", at(gameName, "published")),
      link("Plot difficulty", addressOf("plot", gameName)),
    ],
    filterBar(
      gameChooser(games, gameName, (name) => at(name, filterKey, orderKey)),
      chooser("Show", choicesOf(filters), filterKey, (key) => at(gameName, key, orderKey)),
      chooser("Sort by", choicesOf(orders), orderKey, (key) => at(gameName, filterKey, key)),
      finder("A level's id", levelAddress),
    ),
    truncation,
    h("div", "tiles", tiles),
  );
};
