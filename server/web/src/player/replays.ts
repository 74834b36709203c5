import type { Api } from "@stonecutter/client";
import { type Level, Mode, type Move, type PastMove, type Run } from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../connection/client";
import { gameNamed, gameOf } from "../games/lookup";
import { fetchRecord, type RunRecord } from "../replay/record";
import { replayView } from "../replay/view";
import { nameOf } from "../ui/dom";
import { reasonOf } from "../ui/errors";
import type { View } from "../ui/shell";

const pageSize = 200;

const drawBy = (api: Api) => async (id: string, move?: Move) =>
  (await api.levels.drawLevel({ id, move })).svg;

/** The address gives the board or race that the run is from. The name comes from there, since
 * anyone could write one into a link. */
async function originOf(
  api: Api,
  { run, playerId, playlist }: RunRecord,
  board = playlist?.board || `${gameOf(run).name}.all-time`,
) {
  if (board === "race") {
    const { race } = await api.races.getRace({ raceId: run.raceId });
    const racer = race?.racers.find((each) => each.playerId === playerId);
    return { name: racer?.displayName, back: `#/race/${race?.id}` };
  }
  const { entries } = await api.boards.listEntries({
    board,
    aroundPlayerId: playerId,
    pageSize: 1,
  });
  const entry = entries.find((each) => each.playerId === playerId);
  return { name: entry?.displayName, back: `#/boards/${board}` };
}

export const publicReplayView: View = async (scope, runId, from) => {
  const api = apiFor(scope);
  const record = await fetchRecord((pageToken) =>
    api.boards.getReplay({ runId, pageSize, pageToken }),
  );
  const { name = "Replay", back } = await originOf(api, record, from).catch((error) => {
    if (reasonOf(error) !== "NOT_FOUND") throw error;
    return { name: undefined, back: "#/boards" };
  });
  return replayView(record, { player: nameOf(name), back, draw: drawBy(api) }, scope);
};

async function findRun(
  api: Api,
  { game, mode, id }: Pick<Run, "game" | "mode" | "id">,
): Promise<Run> {
  for (let pageToken = ""; ; ) {
    const page = await api.play.listRuns({ game, mode, pageSize, pageToken });
    const found = page.runs.find((run) => run.id === id);
    if (found) return found;
    pageToken = page.nextPageToken;
    if (!pageToken) throw new Error("you have no run with this id");
  }
}

/** Only a player's best runs are published, so the rest are put together from their history. */
export const ownReplayView: View = async (scope, gameName, modeName = "", id = "") => {
  const api = apiFor(scope);
  const mode = { daily: Mode.DAILY, race: Mode.RACE }[modeName] ?? Mode.ENDLESS;
  const game = gameNamed(gameName).id;
  const player = await signedIn();
  const run = await findRun(api, { game, mode, id });
  const moves: PastMove[] = [];
  let pageToken = "";
  do {
    const page = await api.play.listMoves({ game: run.game, mode, runId: id, pageSize, pageToken });
    moves.push(...page.moves);
    pageToken = page.nextPageToken;
  } while (pageToken);

  const levels = new Map<string, Level>();
  for (const levelId of new Set(moves.map((move) => move.levelId))) {
    const { level } = await api.levels.getLevel({ id: levelId }).catch((error) => {
      if (mode === Mode.ENDLESS || reasonOf(error) !== "NOT_FOUND") throw error;
      throw new Error("these levels stay secret until their day or race has ended");
    });
    if (level) levels.set(levelId, level);
  }
  const record = { run, playerId: player.id, moves: moves.reverse(), levels };
  return replayView(
    record,
    {
      player: nameOf(player.displayName),
      back: `#/you/${gameOf(run).name}/${modeName}`,
      draw: drawBy(api),
    },
    scope,
  );
};
