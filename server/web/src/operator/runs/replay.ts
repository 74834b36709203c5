import type { Move, Player } from "@stonecutter/client/messages";
import { largestPage } from "../../connection/pages";
import { fetchRecord, type RunRecord } from "../../replay/record";
import { replayView } from "../../replay/view";
import { h, link, nameOf, row } from "../../ui/dom";
import type { Admin, AdminView } from "../access";
import { addressOf, orNotFound } from "../common/address";
import { banButton } from "../players/actions";
import { bannedTag, playerAddress } from "../players/identity";
import { refusalPage } from "../sections";
import { statusButtons } from "./actions";
import { isNotPublic } from "./replay_link";
import { evidenceBox, statusTag } from "./words";

const pageSize = largestPage;

interface Replay {
  record: RunRecord;
  player?: Player;
  evidence?: string;
}

async function anyReplay(admin: Admin, runId: string): Promise<Replay> {
  let about = {};
  const record = await fetchRecord(async (pageToken) => {
    const { page, player, evidence } = await admin.getReplay({ runId, pageSize, pageToken });
    about = { player, evidence };
    return page;
  }).catch(orNotFound("no run has this id, or its moves are no longer kept."));
  return { record, ...about };
}

async function publicReplay(admin: Admin, runId: string): Promise<Replay | undefined> {
  const record = await fetchRecord((pageToken) =>
    admin.open.boards.getReplay({ runId, pageSize, pageToken }),
  ).catch((error) => {
    if (!isNotPublic(error)) throw error;
  });
  if (!record) return undefined;
  const { player, flags } = await admin.getPlayerSummary({ playerId: record.playerId });
  return { record, player, evidence: flags.find((flag) => flag.runId === runId)?.evidence };
}

export const runReplayView: AdminView = async (admin, scope, runId = "", ...from) => {
  const replay = await (admin.isFull ? anyReplay : publicReplay)(admin, runId);
  if (!replay) {
    return refusalPage(
      "This run is on no board, or its levels are still secret. Support may watch only public replays, but can still void and restore runs from the lists.",
    );
  }
  const { record, player, evidence } = replay;
  if (!player) throw new Error("the server sent a replay with no player");
  const extra = h(
    "div",
    "moderation",
    h("div", "", statusTag(record.run, player), bannedTag(player)),
    row(
      ...statusButtons(admin, record.run, player, evidence),
      banButton(admin, player, evidenceBox(evidence)),
      link("Player", playerAddress(player.id)),
    ),
    evidenceBox(evidence),
  );
  const back = from.length > 0 ? addressOf(...from) : playerAddress(player.id);
  const drawLevel = admin.isFull ? admin.drawLevel : admin.open.levels.drawLevel;
  const draw = async (id: string, move?: Move) => (await drawLevel({ id, move })).svg;
  return replayView(record, { player: nameOf(player.displayName), back, extra, draw }, scope);
};
