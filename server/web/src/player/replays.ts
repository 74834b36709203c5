import type { Api } from "@stonecutter/client";
import { type Level, Mode, type Move, type PastMove, type Run } from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../connection/client";
import { entryOf, ifFound, playlistNamed } from "../connection/lookups";
import { largestPage, pagesOf } from "../connection/pages";
import { gameNamed } from "../games/lookup";
import { fetchRecord, type RunRecord } from "../replay/record";
import { replayView } from "../replay/view";
import { h, nameOf } from "../ui/dom";
import { NotFound } from "../ui/errors";
import type { View } from "../ui/shell";
import { previousAddress } from "../ui/trail";
import { historyAddress, modeNamed } from "./history";

const pageSize = largestPage;

/** Back leads to the very view that the replay was opened from, and else to `home`. */
function show(record: RunRecord, name: string | undefined, home: string, scope: AbortSignal) {
  const draw = async (id: string, move?: Move) =>
    (await apiFor(scope).levels.drawLevel({ id, move })).svg;
  const player = name === undefined ? "Replay" : nameOf(name);
  return replayView(record, { player, back: previousAddress() ?? home, draw }, scope);
}

async function racerOf(api: Api, { run, playerId }: RunRecord) {
  await signedIn();
  const reply = await ifFound(api.races.getRace({ raceId: run.raceId }));
  return reply?.race?.racers.find((each) => each.playerId === playerId);
}

/** The address gives the board or race that the run is from. The name comes from there, since
 * anyone could write one into a link. */
export const publicReplayView: View = async (scope, runId, from) => {
  const api = apiFor(scope);
  const record = await fetchRecord((pageToken) =>
    api.boards.getReplay({ runId, pageSize, pageToken }),
  );
  const { run, playlist, playerId, moves } = record;
  const race = `#/race/${run.raceId}`;
  // A rating can be won with no move, and then the race is all that there is to see.
  if (run.raceId && moves.length === 0) {
    location.replace(race);
    return h("div");
  }
  if (from === "race") return show(record, (await racerOf(api, record))?.displayName, race, scope);
  const board = from || playlist?.board || `${run.gameName}.all-time`;
  const entry = await entryOf(api, board, playerId);
  return show(record, entry?.displayName, `#/boards/${board}`, scope);
};

type Asked = Pick<Run, "gameName" | "mode" | "playlist">;

async function findRun(api: Api, asked: Asked, id: string): Promise<Run> {
  const list = (pageToken: string) => api.play.listRuns({ ...asked, pageSize, pageToken });
  for await (const { runs } of pagesOf(list)) {
    const found = runs.find((run) => run.id === id);
    if (found) return found;
  }
  throw new NotFound("you have no such run.");
}

/** Only a player's best runs are published, so the rest are put together from their history. */
export const ownReplayView: View = async (scope, game, modeName, runId = "", playlistName) => {
  const api = apiFor(scope);
  const gameName = game || gameNamed().name;
  const asked = { gameName, mode: modeNamed(modeName), playlist: playlistName };
  const player = await signedIn();
  const run = await findRun(api, asked, runId);
  const moves: PastMove[] = [];
  const list = (pageToken: string) => api.play.listMoves({ ...asked, runId, pageSize, pageToken });
  for await (const page of pagesOf(list)) moves.push(...page.moves);

  const levels = new Map<string, Level>();
  for (const id of new Set(moves.map((move) => move.levelId))) {
    const level = (await ifFound(api.levels.getLevel({ id })))?.level;
    if (!level)
      throw new NotFound("its levels stay secret until their day, race or round has ended.");
    levels.set(id, level);
  }
  const playlist =
    run.mode === Mode.PLAYLIST ? await playlistNamed(api, gameName, playlistName ?? "") : undefined;
  const record = { run, playerId: player.id, playlist, moves: moves.reverse(), levels };
  return show(record, player.displayName, historyAddress(gameName, run.mode, playlistName), scope);
};
