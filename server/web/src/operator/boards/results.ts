import {
  type Board,
  type BoardResult,
  type ListBoardResultsResponse,
  Mode,
} from "@stonecutter/client/messages";
import { card, h, note, row } from "../../ui/dom";
import { noteBox } from "../../ui/status_box";
import { pagedTable, rankBadge } from "../../ui/table";
import { count, spanOf } from "../../ui/words";
import type { Admin, AdminView } from "../access";
import { orNotFound } from "../common/address";
import { page, refreshButton, stacked, tag, typed } from "../common/layout";
import { playerLink } from "../players/identity";
import { voidButton } from "../runs/actions";
import { replayLink } from "../runs/replay_link";
import { verifyCard } from "./verify";

function rowOf(admin: Admin, board: Board, result: BoardResult) {
  const { rank, playerId: id, displayName, score, subject, flagged, runId } = result;
  const player = { id, displayName };
  const what = `Their entry on ${board.name}, of ${count(score, "point")}`;
  // Voiding a race changes no rating, so only a ban mends such a board.
  const isRating = board.mode === Mode.RACE;
  const cells = [
    h(
      "div",
      "placed",
      rankBadge(rank),
      ...playerLink(player),
      flagged && tag("Flagged", "warning"),
    ),
    isRating ? `Rated ${score}` : count(score, "point"),
    note(subject ? typed(subject) : "Guest"),
    row(replayLink(admin, runId), !isRating && voidButton(admin, { runId, player, what })),
  ];
  return { cells };
}

function standingOf({ settled, board }: ListBoardResultsResponse) {
  if (settled) return noteBox("good", "Settled", "Only a moderator or a deletion can change it.");
  const why = board?.final
    ? "It has ended, but fair play has yet to see its last moves. Wait before you pay anyone."
    : "It has not ended, so these places may change.";
  return noteBox("neutral", "Not settled", why);
}

/** The cards of a board, and the board as the server names it. */
export async function resultsOf(admin: Admin, name: string) {
  let first: ListBoardResultsResponse | undefined;
  const headings = ["Player", "#Score", "Account", ""];
  const entries = await pagedTable(headings, "Nobody is on this board.", async (pageToken) => {
    // The name of a current board may stand for another board by the next page.
    const reply = await admin.listBoardResults({ board: first?.board?.name ?? name, pageToken });
    first ??= reply;
    const { board, results, nextPageToken } = reply;
    const rows = board ? results.map((result) => rowOf(admin, board, result)) : [];
    return { rows, nextPageToken };
  });
  const board = first?.board;
  if (!first || !board) throw new Error("the server sent results with no board");
  const results = card("Results", standingOf(first), stacked(entries));
  return { board, cards: [results, admin.isFull && verifyCard(admin, board.name)] };
}

export const boardView: AdminView = async (admin, _scope, name = "") => {
  const { board, cards } = await resultsOf(admin, name).catch(
    orNotFound("there is no board of that name."),
  );
  return page(board.name, [refreshButton()], note(spanOf(board)), ...cards);
};
