import type { Api } from "@stonecutter/client";
import { type GameInfo, type Playlist, PlaylistState } from "@stonecutter/client/messages";
import { findGame } from "../games/lookup";
import { card, h, link, note, row } from "../ui/dom";
import { pagedTable, type Row } from "../ui/table";
import { count, when } from "../ui/words";

function factsOf(playlist: Playlist, games: GameInfo[]): string {
  const { gameName, levelCount, state, startTime, periodEndTime, knownPlayersOnly } = playlist;
  const ends = periodEndTime && `until ${when(periodEndTime)}`;
  const facts = [
    games.find((game) => game.gameName === gameName)?.title ?? gameName,
    levelCount > 0 && count(levelCount, "level"),
    state === PlaylistState.UPCOMING ? `opens ${when(startTime)}` : ends,
    knownPlayersOnly && "needs an account",
  ];
  return facts.filter(Boolean).join(" · ");
}

function rowOf(playlist: Playlist, games: GameInfo[]): Row {
  const { name, title, gameName, board, state, knownPlayersOnly } = playlist;
  const isOpen = state === PlaylistState.OPEN;
  const way = (verb: string, href: string, style: string) => {
    const made = link(verb, href, style);
    made.setAttribute("aria-label", `${verb}: ${title}`);
    return made;
  };
  const ways = row(
    isOpen && board && way("Board", `#/boards/${board}`, "button"),
    isOpen &&
      findGame(playlist) &&
      !knownPlayersOnly &&
      way("Play", `#/playlist/${gameName}/${name}`, "button primary"),
  );
  const about = h("div", "", h("bdi", "name", title), note(factsOf(playlist, games)));
  return { cells: [h("div", "playlist", about, ways)] };
}

/** Those that are open or still to come. Nothing if there are none. */
export async function openPlaylistsCard(api: Api, games: GameInfo[]) {
  let any = false;
  const list = await pagedTable([""], "", async (pageToken) => {
    const page = await api.levels.listPlaylists({ pageSize: 10, pageToken });
    const current = page.playlists.filter(({ state }) => state !== PlaylistState.ENDED);
    any ||= current.length > 0;
    // The ended ones come last.
    const nextPageToken = current.length < page.playlists.length ? "" : page.nextPageToken;
    return { rows: current.map((each) => rowOf(each, games)), nextPageToken };
  });
  return any && card("Playlists", list);
}
