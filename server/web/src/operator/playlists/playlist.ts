import { type Playlist, PlaylistState, Repeat } from "@stonecutter/client/messages";
import { gameTitleOf } from "../../games/lookup";
import { type Child, card, link, note } from "../../ui/dom";
import type { Admin, AdminView } from "../access";
import { resultsOf } from "../boards/results";
import { addressOf, orNotFound } from "../common/address";
import { changeButton } from "../common/change";
import { page, typed } from "../common/layout";
import { dropOutCard } from "./drop_out";
import { hasOpened, isBefore, periodChooser } from "./periods";
import { settingsOf, stateTag } from "./words";

export async function playlistNamed(admin: Admin, gameName: string, name: string) {
  const { playlist } = await admin
    .getPlaylist({ gameName, name })
    .catch(orNotFound("there is no playlist of that name."));
  if (!playlist) throw new Error("the server sent no playlist");
  return playlist;
}

function closeButton(admin: Admin, { gameName, name, title, state }: Playlist) {
  const effect =
    state === PlaylistState.OPEN
      ? "It ends now, even for those who are playing it, and any board becomes final."
      : "It will never open.";
  return changeButton(admin, {
    verb: "Close for good",
    label: "Close",
    style: "danger",
    question: ["Close ", typed(title), " for good?"],
    effect: `${effect} This cannot be undone, and the name ${name} cannot be used again.`,
    async make(calls) {
      await calls.closePlaylist({ gameName, name });
      return [typed(title), " is closed."];
    },
  });
}

export const playlistView: AdminView = async (
  admin,
  _scope,
  gameName = "",
  name = "",
  day = "",
) => {
  const playlist = await playlistNamed(admin, gameName, name);
  const { title, state, repeat, unranked, levelCount } = playlist;
  const neverOpened = !isBefore(playlist.startTime, playlist.closeTime);
  const pageWith = (periods: Child, ...content: Child[]) =>
    page(
      [typed(title), stateTag(playlist)],
      [
        levelCount > 0 &&
          !neverOpened &&
          link("Preview its levels", addressOf("preview", gameName, name, day)),
        state !== PlaylistState.ENDED && closeButton(admin, playlist),
      ],
      note(`${gameTitleOf(playlist)} · ${name}`),
      periods,
      card("Settings", settingsOf(playlist)),
      ...content,
    );
  if (neverOpened) return pageWith(note("It was closed before it opened."));

  const period = await admin.getPlaylistDropOut({ gameName, name, day });
  const periods = periodChooser(playlist, period, (it) =>
    addressOf("playlist", gameName, name, it),
  );
  if (!hasOpened(playlist, period)) return pageWith(periods, note("This period has not opened."));
  const board = `${gameName}.playlist.${name}${repeat === Repeat.UNSPECIFIED ? "" : `.${period.day}`}`;
  const results = unranked ? [] : (await resultsOf(admin, board)).cards;
  return pageWith(periods, dropOutCard(playlist, period), ...results);
};
