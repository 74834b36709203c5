import type { AuditEvent, BoardRank, Player } from "@stonecutter/client/messages";
import { card, h, nameOf, note } from "../../ui/dom";
import { noteBox } from "../../ui/status_box";
import { table } from "../../ui/table";
import { count, number, ordinal, when } from "../../ui/words";
import type { Admin, AdminView } from "../access";
import { boardLink } from "../boards/list";
import { orNotFound } from "../common/address";
import { captioned, facts, page, stacked, typed } from "../common/layout";
import { replayLink } from "../runs/replay_link";
import { auditHeadings, auditRows } from "../service/audit";
import { banButton, deleteButton, exportButton, renameButton } from "./actions";
import { bannedTag } from "./identity";
import { devicesCard } from "./recovery";
import { runsCard } from "./runs";

function banNotice(events: AuditEvent[]) {
  const ban = events.find(({ action }) => action === "BanPlayer");
  return noteBox(
    "bad",
    ban ? `Banned by ${ban.actor || "the server"}, ${when(ban.time)}` : "Banned",
    ban?.reason && typed(`“${ban.reason}”`),
    " They cannot play, and none of their runs is on a board.",
  );
}

function accountCard(admin: Admin, player: Player, ranks: BoardRank[]) {
  const rows = ranks.map(({ board, rank, totalSize, score, runId }) => ({
    cells: [
      captioned(
        boardLink(board),
        `${ordinal(rank)} of ${number(totalSize)}, with ${count(score, "point")}`,
      ),
      replayLink(admin, runId),
    ],
  }));
  return card(
    "Account",
    facts({
      Id: h("code", "", player.id),
      Joined: when(player.createTime),
      Subject: player.subject ? typed(player.subject) : "None, as for a guest",
    }),
    rows.length > 0 ? table([], rows).element : note("They are on no current board."),
  );
}

function auditCard(admin: Admin, player: Player, events: AuditEvent[]) {
  if (events.length === 0) return card("Audit log", note("No operator has done anything to them."));
  const rows = events.map(auditRows(admin, player));
  return card("Audit log", stacked(table(auditHeadings, rows).element));
}

export const playerView: AdminView = async (admin, _scope, playerId = "") => {
  const summary = await admin
    .getPlayerSummary({ playerId })
    .catch(orNotFound("no player has this id. They may have been deleted."));
  const { player, devices, ranks, auditEvents } = summary;
  if (!player) throw new Error("the server sent a summary with no player");
  return page(
    [nameOf(player.displayName), bannedTag(player)],
    [
      renameButton(admin, player),
      banButton(admin, player),
      admin.isFull && exportButton(admin, player),
      admin.isFull && deleteButton(admin, player),
    ],
    player.banned && banNotice(auditEvents),
    h("div", "columns", accountCard(admin, player, ranks), devicesCard(admin, player, devices)),
    runsCard(admin, player, summary),
    auditCard(admin, player, auditEvents),
  );
};
