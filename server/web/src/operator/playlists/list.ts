import type { GameInfo, Playlist } from "@stonecutter/client/messages";
import { card, h, note, panel } from "../../ui/dom";
import { pagedTable } from "../../ui/table";
import { spanOf } from "../../ui/words";
import type { AdminView } from "../access";
import { addressOf } from "../common/address";
import { filterBar } from "../common/filters";
import { gameChooser, serversGames, titleIn } from "../common/games";
import { captioned, itemLink, page, stacked, typed } from "../common/layout";
import { levelsOf, repeatOf, stateTag } from "./words";

function rowOf(playlist: Playlist, games: GameInfo[]) {
  const { gameName, name, title } = playlist;
  const href = addressOf("playlist", gameName, name);
  const cells = [
    captioned(
      [itemLink(typed(title), href), stateTag(playlist)],
      `${titleIn(games, playlist)} · ${name}`,
    ),
    note(levelsOf(playlist)),
    note([spanOf(playlist), repeatOf(playlist)].filter(Boolean).join(". ")),
  ];
  return { href, cells };
}

const howToCard = () =>
  card(
    "Making one",
    note(
      "A playlist is a file, which you keep in git. Write one as docs/playlists.md shows, and run the first of these. After editing it, run the second.",
    ),
    h("code", "", "stonecutter playlist create FILE"),
    h("code", "", "stonecutter playlist update FILE"),
  );

export const playlistsView: AdminView = async (admin, _scope, gameName = "") => {
  const games = await serversGames(admin, gameName);
  const headings = ["Playlist", "Levels", "When"];
  const list = await pagedTable(headings, "There is no playlist yet.", async (pageToken) => {
    const reply = await admin.open.levels.listPlaylists({ gameName, pageToken });
    return {
      rows: reply.playlists.map((each) => rowOf(each, games)),
      nextPageToken: reply.nextPageToken,
    };
  });
  return page(
    "Playlists",
    [],
    filterBar(gameChooser(games, gameName, (name) => addressOf("playlists", name))),
    panel(stacked(list)),
    howToCard(),
  );
};
