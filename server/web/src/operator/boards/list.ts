import type { Board } from "@stonecutter/client/messages";
import { h, note, panel } from "../../ui/dom";
import { pagedTable } from "../../ui/table";
import { spanOf } from "../../ui/words";
import type { AdminView } from "../access";
import { addressOf } from "../common/address";
import { filterBar, finder } from "../common/filters";
import { gameChooser, serversGames } from "../common/games";
import { itemLink, page, stacked, tag } from "../common/layout";

const boardAddress = (name: string) => addressOf("board", name);

export const boardLink = (name: string) => itemLink(name, boardAddress(name));

const rowOf = (board: Board) => ({
  href: boardAddress(board.name),
  cells: [
    h("div", "", boardLink(board.name), board.final ? tag("Final") : tag("Open", "good")),
    note(spanOf(board)),
  ],
});

export const boardsView: AdminView = async (admin, _scope, gameName = "") => {
  const games = await serversGames(admin, gameName);
  const headings = ["Board", "Period"];
  const list = await pagedTable(headings, "There is no board.", async (pageToken) => {
    const { boards, nextPageToken } = await admin.open.boards.listBoards({ gameName, pageToken });
    return { rows: boards.map(rowOf), nextPageToken };
  });
  return page(
    "Boards",
    [],
    filterBar(
      gameChooser(games, gameName, (name) => addressOf("boards", name)),
      finder("A board's name", boardAddress),
    ),
    panel(stacked(list)),
  );
};
