import { type Level, type Playlist, PlaylistState } from "@stonecutter/client/messages";
import { field, h, link, note, row } from "../../ui/dom";
import { pagedTable } from "../../ui/table";
import { gradeTitle } from "../../ui/words";
import type { Admin, AdminView } from "../access";
import { addressOf } from "../common/address";
import { changeButton } from "../common/change";
import { serversGames } from "../common/games";
import { captioned, page, typed } from "../common/layout";
import { levelPicture } from "../levels/picture";
import { levelAddress, levelLink } from "../levels/status";
import { hasOpened, type Period, periodChooser } from "./periods";
import { playlistNamed } from "./playlist";

const pageSize = 24;

const isFixed = ({ levels }: Playlist) => levels.case === "fixed";

/** A fixed list is the same in every period, so it is frozen once the first has opened. */
const canChange = (playlist: Playlist, period: Period) =>
  isFixed(playlist) ? playlist.state === PlaylistState.UPCOMING : !hasOpened(playlist, period);

function replaceButton(admin: Admin, playlist: Playlist, day: string, place: number, old: Level) {
  const { gameName, name, title } = playlist;
  const other = h("input", { spellcheck: false, autocapitalize: "off" });
  const [label, effect] = isFixed(playlist)
    ? ["The new level's id", "Change the playlist's file too, or its next update undoes this."]
    : [
        "A private level's id, or nothing for a new level",
        "It stays secret, as a private level, so it can be put back.",
      ];
  return changeButton(admin, {
    verb: "Replace",
    question: [`Replace level ${place} of `, typed(title), "?"],
    effect: `${old.id} leaves the list of ${day}. ${effect}`,
    fields: [field(label, other)],
    async make(calls) {
      const asked = { gameName, name, day, levelId: old.id, newLevelId: other.value.trim() };
      await calls.replacePlaylistLevel(asked);
      return "The level is replaced.";
    },
  });
}

export const previewView: AdminView = async (admin, _scope, gameName = "", name = "", day = "") => {
  const [playlist, games] = await Promise.all([
    playlistNamed(admin, gameName, name),
    serversGames(admin),
  ]);
  const game = games.find((each) => each.gameName === gameName);
  let period: Period = { day };
  let listed = 0;
  const tileOf = (level: Level) => {
    const place = ++listed;
    const cells = [
      levelPicture(admin, level.id, game),
      captioned(
        [h("div", "", h("b", "", `Level ${place}`)), levelLink(level.id)],
        `${gradeTitle(level.grade)}, rated ${level.difficulty}`,
      ),
      row(canChange(playlist, period) && replaceButton(admin, playlist, period.day, place, level)),
    ];
    return { cells, href: levelAddress(level.id) };
  };
  const tiles = await pagedTable(
    ["Picture", "Level", ""],
    "It has no levels.",
    async (pageToken) => {
      const reply = await admin.previewPlaylist({
        gameName,
        name,
        day: period.day,
        pageSize,
        pageToken,
      });
      period = reply;
      return { rows: reply.levels.map(tileOf), nextPageToken: reply.nextPageToken };
    },
  );
  return page(
    ["Levels of ", typed(playlist.title)],
    [link("The playlist", addressOf("playlist", gameName, name))],
    periodChooser(playlist, period, (it) => addressOf("preview", gameName, name, it)),
    note(
      canChange(playlist, period)
        ? "Any of these can be replaced until it opens."
        : "These can no longer be replaced, since it has opened.",
    ),
    h("div", "tiles", tiles),
  );
};
