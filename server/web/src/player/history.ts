import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { Api } from "@stonecutter/client";
import {
  Mode,
  type Playlist,
  PlaylistState,
  type Run,
  RunStatus,
} from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../connection/client";
import { openedPlaylists } from "../connection/lookups";
import { gameNamed } from "../games/lookup";
import { card, h, link, narrowPage, note, panel, row, tabs } from "../ui/dom";
import { NotFound } from "../ui/errors";
import type { View } from "../ui/shell";
import { pagedTable, type Row, watchLink } from "../ui/table";
import { modeTitle, number, ordinal, when } from "../ui/words";
import { addressList, type Choice, gameChoices } from "./choices";
import { dataCard, devicesCard, nameForm } from "./profile";

const modes = [Mode.ENDLESS, Mode.DAILY, Mode.RACE, Mode.PLAYLIST];
const slugOf = (mode: Mode) => modeTitle(mode).toLowerCase();

/** The mode that an address names. */
export function modeNamed(slug?: string): Mode {
  const mode = slug ? modes.find((each) => slugOf(each) === slug) : Mode.ENDLESS;
  if (!mode) throw new NotFound("check the link.");
  return mode;
}

export const historyAddress = (gameName: string, mode: Mode, playlist?: string) =>
  ["#/you", gameName, slugOf(mode), playlist].filter(Boolean).join("/");

/** The time from which runs are of levels that are still secret. */
async function secretSince(api: Api, gameName: string, mode: Mode, playlist?: Playlist) {
  const isSecret = playlist?.secret && playlist.state === PlaylistState.OPEN;
  const time =
    mode === Mode.DAILY
      ? (await api.boards.listEntries({ board: `${gameName}.daily`, pageSize: 1 })).board?.startTime
      : isSecret && playlist.periodStartTime;
  return time ? timestampMs(time) : Infinity;
}

function statusOf({ status, endTime }: Run) {
  if (status === RunStatus.HELD) return h("p", "warning", "Held for review");
  if (status === RunStatus.VOIDED) return h("p", "warning", "Voided");
  return note(!endTime && "In progress");
}

function rowOf(run: Run, secretFrom: number): Row {
  const { gameName, mode, id, playlist, startTime, raceId } = run;
  const started = h("div", "", when(startTime), statusOf(run));
  const cells = [started, number(run.levelsBeaten)];
  // A race's page has the replay of each racer who moved.
  if (mode === Mode.RACE) {
    const href = `#/race/${raceId}`;
    return {
      cells: [...cells, run.place ? ordinal(run.place) : "", link("Race", href, "watch")],
      href,
    };
  }
  const score = h(run.status === RunStatus.VOIDED ? "s" : "span", "", number(run.score));
  const isSecret = startTime && timestampMs(startTime) >= secretFrom;
  const why = run.movesRemoved ? "No replay" : isSecret && "Still secret";
  if (why) return { cells: [...cells, score, h("small", "no-watch", why)] };
  const href = ["#/run", gameName, slugOf(mode), id, playlist].filter(Boolean).join("/");
  return { cells: [...cells, score, watchLink(href)], href };
}

async function runsCard(api: Api, gameName: string, mode: Mode, playlistName?: string) {
  const [{ games }, playlists] = await Promise.all([
    api.levels.listGames({}),
    openedPlaylists(api, gameName),
  ]);
  const name = mode === Mode.PLAYLIST ? (playlistName ?? playlists[0]?.name) : undefined;
  const choiceOf = (each: string, title = each): Choice => [
    title,
    historyAddress(gameName, mode, each),
  ];
  const offered = modes.filter((each) => each !== Mode.PLAYLIST || playlists.length > 0);
  const choices = row(
    gameChoices(games, gameName, (each) => historyAddress(each, mode)),
    tabs(
      offered.map((each) => [modeTitle(each), historyAddress(gameName, each)]),
      historyAddress(gameName, mode),
    ),
    name &&
      addressList(
        "Playlist",
        playlists.map((each) => choiceOf(each.name, each.title)),
        choiceOf(name),
      ),
  );
  if (mode === Mode.PLAYLIST && !name)
    return card("Your runs", choices, note("This game has no playlist."));

  const secretFrom = await secretSince(
    api,
    gameName,
    mode,
    playlists.find((each) => each.name === name),
  );
  const headings = ["Started", "#Levels", mode === Mode.RACE ? "#Place" : "#Score", ""];
  const runs = await pagedTable(headings, "No runs yet.", async (pageToken) => {
    const page = await api.play.listRuns({
      gameName,
      mode,
      playlist: name,
      pageToken,
      pageSize: 10,
    });
    return {
      rows: page.runs.map((run) => rowOf(run, secretFrom)),
      nextPageToken: page.nextPageToken,
    };
  });
  return card("Your runs", choices, runs);
}

export const historyView: View = async (scope, gameName, modeName, playlistName) => {
  const api = apiFor(scope);
  await signedIn();
  const { player } = await api.players.getPlayer({});
  const ban = "This player is banned: they are on no board and cannot play.";
  return narrowPage(
    h("h1", "", "You"),
    player?.banned ? h("p", "status-box bad", ban) : panel(nameForm(api, player?.displayName)),
    await runsCard(api, gameName || gameNamed().name, modeNamed(modeName), playlistName),
    devicesCard(api, scope),
    dataCard(api, scope),
  );
};
