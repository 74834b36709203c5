import type { FlaggedRun } from "@stonecutter/client/messages";
import { h, note, panel, row } from "../../ui/dom";
import { pagedTable, type Row } from "../../ui/table";
import type { Admin, AdminView } from "../access";
import { captioned, page, refreshButton, stacked } from "../common/layout";
import { banButton } from "../players/actions";
import { playerLink } from "../players/identity";
import { statusButtons } from "./actions";
import { replayLink } from "./replay_link";
import { evidenceBox, runCaption, runTitle, statusTag } from "./words";

function rowsOf(admin: Admin, flagged: FlaggedRun): Row[] {
  const { run, playerId: id, displayName, playerBanned: banned, evidence } = flagged;
  if (!run) return [];
  const player = { id, displayName, banned };
  const cells = [
    h("div", "", ...playerLink(player)),
    captioned(runTitle(run), runCaption(run)),
    captioned(statusTag(run, player), evidence),
    row(
      replayLink(admin, run.id, run),
      ...statusButtons(admin, run, player, evidence),
      banButton(admin, player, evidenceBox(evidence)),
    ),
  ];
  return [{ cells }];
}

export const flaggedView: AdminView = async (admin) => {
  const headings = ["Player", "Run", "Status and evidence", ""];
  const runs = await pagedTable(headings, "No run has been flagged.", async (pageToken) => {
    const { runs, nextPageToken } = await admin.listFlaggedRuns({ pageToken });
    return { rows: runs.flatMap((run) => rowsOf(admin, run)), nextPageToken };
  });
  return page(
    "Flagged runs",
    [refreshButton()],
    note("These look like a program's. A flag is evidence, not proof: watch the run first."),
    panel(stacked(runs)),
  );
};
