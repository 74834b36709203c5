import type { Api } from "@stonecutter/client";
import type { Entry } from "@stonecutter/client/messages";
import { apiFor, client } from "../connection/client";
import { findGameNamed, gameNamed, games } from "../games/lookup";
import { h, nameOf, note, row, tabs } from "../ui/dom";
import { reasonOf } from "../ui/errors";
import type { View } from "../ui/shell";
import { pagedTable, type Row, table, watchLink } from "../ui/table";
import { number, when } from "../ui/words";

const kinds = { "all-time": "All time", weekly: "Weekly", daily: "Daily", rating: "Race rating" };

/** A choice of the past weeks or days, if this kind of board has any. */
async function periodsOf(api: Api, gameName: string, kind: string, shown: string) {
  const game = findGameNamed(gameName);
  if (!game) return undefined;
  const { boards } = await api.boards.listBoards({ game: game.id, pageSize: 200 });
  const names = boards
    .map((board) => board.name)
    .filter((name) => name.startsWith(`${gameName}.${kind}.`));
  if (names.length === 0) return undefined;
  const options = names.map((name) =>
    h("option", { value: name, selected: name === shown }, name.split(".")[2]),
  );
  const choice = h(
    "select",
    { onchange: () => location.assign(`#/boards/${choice.value}`) },
    ...options,
  );
  choice.setAttribute("aria-label", "Period");
  return choice;
}

export const boardsView: View = async (scope, board = `${gameNamed().name}.all-time`) => {
  const api = apiFor(scope);
  const [gameName = "", kind = ""] = board.split(".");
  const me = (await client.currentPlayer())?.id;
  const headings = ["#Rank", "Player", kind === "rating" ? "#Rating" : "#Score", "?Reached", ""];
  let secret = false;
  let seenMe = false;

  const rowOf = ({ rank, playerId, displayName, score, runId, reachTime }: Entry): Row => {
    const href = secret || !runId ? undefined : `#/replay/${runId}/${board}`;
    seenMe ||= playerId === me;
    const place = h("span", `rank rank-${rank}`, number(rank));
    const watch = href && watchLink(href);
    return {
      cells: [place, nameOf(displayName), number(score), when(reachTime), watch],
      href,
      className: playerId === me ? "own" : "",
    };
  };
  const entries = await pagedTable(
    headings,
    "Nobody is on this board yet. Be the first!",
    async (pageToken) => {
      const page = await api.boards.listEntries({ board, pageToken, pageSize: 25 });
      secret = kind === "daily" && !page.board?.final;
      return { rows: page.entries.map(rowOf), nextPageToken: page.nextPageToken };
    },
  );

  const aroundMe = async () => {
    try {
      const page = await api.boards.listEntries({ board, aroundPlayerId: me, pageSize: 3 });
      if (!page.entries.some((entry) => entry.playerId === me)) return undefined;
      return h(
        "section",
        "card",
        h("h2", "", "Around you"),
        table(headings, page.entries.map(rowOf)).element,
      );
    } catch (error) {
      if (reasonOf(error) !== "NOT_FOUND") throw error;
      return undefined;
    }
  };
  const address = (game: string, period: string) => `#/boards/${game}.${period}`;
  return h(
    "div",
    "page narrow",
    h("h1", "", "Boards"),
    row(
      tabs(
        games.map((game) => [game.title, address(game.name, kind)]),
        address(gameName, kind),
      ),
      tabs(
        Object.entries(kinds).map(([each, title]) => [title, address(gameName, each)]),
        address(gameName, kind),
      ),
      await periodsOf(api, gameName, kind, board),
    ),
    h(
      "section",
      "card",
      entries,
      secret && note("Today's replays open when the day ends, at midnight UTC."),
    ),
    me !== undefined && !seenMe && (await aroundMe()),
  );
};
