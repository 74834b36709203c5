// The tabs and lists that lead from one board to another.
import type { Api } from "@stonecutter/client";
import type { Playlist } from "@stonecutter/client/messages";
import { largestPage, pagesOf } from "../connection/pages";
import { row, tabs } from "../ui/dom";
import { addressList, type Choice, gameChoices } from "./choices";

const kinds = { "all-time": "All time", weekly: "Weekly", daily: "Daily", rating: "Rating" };

// Repeating playlists add boards without end. What lies beyond is reached by its address.
const mostPages = 10;

const addressOf = (board: string) => `#/boards/${board}`;

/** The latest boards of one playlist, or else of none. Others may fill whole pages between them. */
async function latestBoards(api: Api, gameName: string, playlist?: string): Promise<string[]> {
  const names: string[] = [];
  const list = (pageToken: string) =>
    api.boards.listBoards({ gameName, pageSize: largestPage, pageToken });
  for await (const { boards } of pagesOf(list, mostPages)) {
    for (const board of boards) if (board.playlist === playlist) names.push(board.name);
    if (names.length >= largestPage) break;
  }
  return names;
}

function playlistSelect(gameName: string, shown: string, playlists: Playlist[]) {
  const choiceOf = (name: string, title = name): Choice => [
    title,
    addressOf(`${gameName}.playlist.${name}`),
  ];
  const choices = playlists.map(({ name, title }) => choiceOf(name, title));
  return addressList("Playlist", choices, choiceOf(shown));
}

/** The weeks, days or periods of the board's series. */
async function periodSelect(api: Api, gameName: string, board: string, playlist?: string) {
  const series = board.slice(0, board.lastIndexOf(".") + 1);
  const choiceOf = (name: string): Choice => [name.slice(series.length), addressOf(name)];
  const names = await latestBoards(api, gameName, playlist);
  const choices = names.filter((name) => name.startsWith(series)).map(choiceOf);
  return addressList("Period", choices, choiceOf(board));
}

/** `board` is the full name, with its period if it has one. */
export async function boardChoices(api: Api, board: string, playlists: Playlist[]) {
  const [gameName = "", kind = "", ...rest] = board.split(".");
  const [playlist, period] = kind === "playlist" ? rest : [undefined, ...rest];
  const offered =
    playlists.length > 0 || kind === "playlist" ? { ...kinds, playlist: "Playlists" } : kinds;
  const { games } = await api.levels.listGames({});
  return row(
    gameChoices(games, gameName, (name) => addressOf(`${name}.${kind}`)),
    tabs(
      Object.entries(offered).map(([each, title]) => [title, addressOf(`${gameName}.${each}`)]),
      addressOf(`${gameName}.${kind}`),
    ),
    playlist && playlistSelect(gameName, playlist, playlists),
    period && (await periodSelect(api, gameName, board, playlist)),
  );
}
