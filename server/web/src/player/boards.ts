import {
  type Board,
  type Entry,
  Mode,
  type Playlist,
  PlaylistState,
} from "@stonecutter/client/messages";
import { apiFor, client } from "../connection/client";
import { ifFound, openedPlaylists } from "../connection/lookups";
import { gameNamed } from "../games/lookup";
import { type Child, card, h, nameOf, narrowPage, note, panel } from "../ui/dom";
import type { View } from "../ui/shell";
import { pagedTable, type Row, rankBadge, table, watchLink } from "../ui/table";
import { number, ordinal, spanOf, when } from "../ui/words";
import { boardChoices } from "./board_choices";

// So many rows are on the screen of a small phone.
const ranksInView = 3;

const boardsPage = (...children: Child[]) => narrowPage(h("h1", "", "Boards"), ...children);

/** Why a board's entries lead to no replays yet, if that is so. */
function secrecyOf(board?: Board, playlist?: Playlist): string | undefined {
  if (!board || board.final) return undefined;
  if (board.mode === Mode.DAILY) return "Today's replays open when the day ends, at midnight UTC.";
  const isOpen = playlist?.state === PlaylistState.OPEN && playlist.board === board.name;
  return isOpen && playlist.secret ? "Its replays open when this board closes." : undefined;
}

function playlistHeading(board: Board, playlist?: Playlist) {
  return [h("h2", "", playlist?.title || board.playlist), note(spanOf(board))];
}

export const boardsView: View = async (scope, address = `${gameNamed().name}.all-time`) => {
  const api = apiFor(scope);
  const [gameName = "", kind = "", playlistName] = address.split(".");
  const playlists = (await openedPlaylists(api, gameName)).filter(({ board }) => board);
  // An address that names no playlist means the first.
  const board = kind === "playlist" && !playlistName ? playlists[0]?.board : address;
  if (board === undefined) {
    const none = panel(note("This game has no playlist with a board."));
    return boardsPage(await boardChoices(api, address, playlists), none);
  }
  const playlistOf = (listed?: Board) => playlists.find(({ name }) => name === listed?.playlist);
  const me = (await client.currentPlayer())?.id;
  const headings = ["#Rank", "Player", kind === "rating" ? "#Rating" : "#Score", "?Reached", ""];
  let shown: Board | undefined;
  let secrecy: string | undefined;

  const rowOf = ({ rank, playerId, displayName, score, runId, reachTime }: Entry): Row => {
    const href = secrecy || !runId ? undefined : `#/replay/${runId}/${board}`;
    const place = rankBadge(rank);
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
      shown = page.board;
      secrecy = secrecyOf(shown, playlistOf(shown));
      return { rows: page.entries.map(rowOf), nextPageToken: page.nextPageToken };
    },
  );

  // Above the list, where it is seen without scrolling.
  const aroundMe = async (aroundPlayerId: string) => {
    const page = await ifFound(api.boards.listEntries({ board, aroundPlayerId, pageSize: 3 }));
    const own = page?.entries.find(({ playerId }) => playerId === me);
    if (!page || !own || own.rank <= ranksInView) return undefined;
    const title = `You are ${ordinal(own.rank)} of ${number(page.totalSize)}`;
    return card(title, table(headings, page.entries.map(rowOf)).element);
  };
  const around = me !== undefined && (await aroundMe(me));
  return boardsPage(
    await boardChoices(api, shown?.name ?? board, playlists),
    around,
    panel(
      ...(shown?.playlist
        ? playlistHeading(shown, playlistOf(shown))
        : [around && h("h2", "", "From the top")]),
      entries,
      secrecy && note(secrecy),
    ),
  );
};
