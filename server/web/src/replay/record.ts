import type {
  GetReplayResponse,
  Level,
  PastMove,
  Playlist,
  Run,
} from "@stonecutter/client/messages";
import { pagesOf } from "../connection/pages";

/** A whole run, as the server tells it. */
export interface RunRecord {
  run: Run;
  playerId: string;
  /** The tries that priced the first move, where the server says. */
  startTries?: number;
  playlist?: Playlist;
  /** Oldest first. */
  moves: PastMove[];
  levels: Map<string, Level>;
}

export async function fetchRecord(
  fetchPage: (pageToken: string) => Promise<GetReplayResponse | undefined>,
): Promise<RunRecord> {
  const moves: PastMove[] = [];
  const levels = new Map<string, Level>();
  let last: GetReplayResponse | undefined;
  for await (last of pagesOf(fetchPage)) {
    moves.push(...last.moves);
    for (const level of last.levels) levels.set(level.id, level);
  }
  if (!last?.run) throw new Error("the server sent a replay with no run");
  // A run may still be going on, so its totals are those of the last page.
  const { run, playerId, startTries, playlist } = last;
  return { run, playerId, startTries, playlist, moves, levels };
}
