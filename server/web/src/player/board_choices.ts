// The tabs and lists that lead from one board to another.
import type { Api } from "@stonecutter/client";
import { type Playlist, PlaylistState } from "@stonecutter/client/messages";
import { games } from "../games/lookup";
import { h, row, tabs } from "../ui/dom";

const kinds = { "all-time": "All time", weekly: "Weekly", daily: "Daily", rating: "Race rating" };

const pageSize = 200;
// Repeating playlists add boards without end. What lies beyond is reached by its address.
const mostPages = 10;

type Choice = [label: string, board: string];

const addressOf = (board: string) => `#/boards/${board}`;

/** The open ones first. */
export async function playlistsWithBoards(api: Api, gameName: string): Promise<Playlist[]> {
  const all: Playlist[] = [];
  for (let pages = 0, pageToken = ""; pages < mostPages; ++pages) {
    const page = await api.levels.listPlaylists({ gameName, pageSize, pageToken });
    all.push(...page.playlists);
    pageToken = page.nextPageToken;
    if (!pageToken) break;
  }
  return all.filter(({ board, state }) => board && state !== PlaylistState.UPCOMING);
}

/** The latest boards of one playlist, or else of none. Others may fill whole pages between them. */
async function latestBoards(api: Api, gameName: string, playlist?: string): Promise<string[]> {
  const names: string[] = [];
  for (let pages = 0, pageToken = ""; pages < mostPages && names.length < pageSize; ++pages) {
    const page = await api.boards.listBoards({ gameName, pageSize, pageToken });
    for (const board of page.boards) if (board.playlist === playlist) names.push(board.name);
    pageToken = page.nextPageToken;
    if (!pageToken) break;
  }
  return names;
}

/** `shown` is added if the choices lack it, so that the list never names another board. */
function select(label: string, choices: Choice[], shown: Choice) {
  const all = choices.some(([, board]) => board === shown[1]) ? choices : [...choices, shown];
  const options = all.map(([text, value]) =>
    h("option", { value, selected: value === shown[1] }, text),
  );
  const list = h("select", { onchange: () => location.assign(addressOf(list.value)) }, ...options);
  list.setAttribute("aria-label", label);
  return list;
}

function playlistSelect(gameName: string, shown: string, playlists: Playlist[]) {
  const choiceOf = (name: string, title = name): Choice => [title, `${gameName}.playlist.${name}`];
  const choices = playlists.map(({ name, title }) => choiceOf(name, title));
  return select("Playlist", choices, choiceOf(shown));
}

/** The weeks, days or periods of the board's series. */
async function periodSelect(api: Api, gameName: string, board: string, playlist?: string) {
  const series = board.slice(0, board.lastIndexOf(".") + 1);
  const choiceOf = (name: string): Choice => [name.slice(series.length), name];
  const names = await latestBoards(api, gameName, playlist);
  const choices = names.filter((name) => name.startsWith(series)).map(choiceOf);
  return select("Period", choices, choiceOf(board));
}

/** `board` is the full name, with its period if it has one. */
export async function boardChoices(api: Api, board: string, playlists: Playlist[]) {
  const [gameName = "", kind = "", ...rest] = board.split(".");
  const [playlist, period] = kind === "playlist" ? rest : [undefined, ...rest];
  const offered =
    playlists.length > 0 || kind === "playlist" ? { ...kinds, playlist: "Playlists" } : kinds;
  const current = addressOf(`${gameName}.${kind}`);
  return row(
    tabs(
      games.map(({ title, name }) => [title, addressOf(`${name}.${kind}`)]),
      current,
    ),
    tabs(
      Object.entries(offered).map(([each, title]) => [title, addressOf(`${gameName}.${each}`)]),
      current,
    ),
    playlist && playlistSelect(gameName, playlist, playlists),
    period && (await periodSelect(api, gameName, board, playlist)),
  );
}
