import { Code, type Player } from "@stonecutter/client/messages";
import { h, note, panel, row } from "../../ui/dom";
import { codeOf, messageOf } from "../../ui/errors";
import { pagedTable, type Row } from "../../ui/table";
import { when } from "../../ui/words";
import type { Admin, AdminView } from "../access";
import { addressOf } from "../common/address";
import { finder } from "../common/filters";
import { page, stacked, typed } from "../common/layout";
import { banButton } from "./actions";
import { playerAddress, playerLink } from "./identity";

const rowOf = (admin: Admin, player: Player): Row => ({
  href: playerAddress(player.id),
  cells: [
    h("div", "", ...playerLink(player)),
    h("code", "", player.id),
    note(player.subject ? typed(player.subject) : "Guest"),
    note(`Joined ${when(player.createTime)}`),
    player.banned && row(banButton(admin, player)),
  ],
});

async function matches(admin: Admin, text: string) {
  const headings = ["Player", "Id", "Account", "Since", ""];
  const none = "Nobody has that id or subject, and no name begins so.";
  const found = await pagedTable(headings, none, async (pageToken) => {
    const { players, nextPageToken } = await admin.findPlayers({ text, pageToken });
    return { rows: players.map((player) => rowOf(admin, player)), nextPageToken };
  }).catch((error) => {
    // The form stays, so that the search can be mended.
    if (codeOf(error) !== Code.INVALID_ARGUMENT) throw error;
    return note(messageOf(error));
  });
  return panel(stacked(found));
}

export const playersView: AdminView = async (admin, _scope, text = "") =>
  page(
    "Players",
    [],
    finder("The start of a name, an id or a subject", (it) => addressOf("players", it), text),
    text && (await matches(admin, text)),
  );
