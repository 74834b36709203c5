import type { AuditEvent } from "@stonecutter/client/messages";
import { h, note, panel, row } from "../../ui/dom";
import { pagedTable, type Row } from "../../ui/table";
import { when } from "../../ui/words";
import type { Admin, AdminView } from "../access";
import { captioned, page, refreshButton, stacked, typed } from "../common/layout";
import { banButton } from "../players/actions";
import { playerLink, type Someone } from "../players/identity";
import { restoreButton } from "../runs/actions";
import { replayLink } from "../runs/replay_link";

// Any other method is shown by its name.
const deeds = new Map(
  Object.entries({
    BanPlayer: "Banned",
    UnbanPlayer: "Unbanned",
    RenamePlayer: "Renamed",
    ExportPlayer: "Exported a player's data",
    DeletePlayer: "Deleted",
    CreateLinkCode: "Made a link code",
    UnlinkDevice: "Unlinked",
    VoidRun: "Voided a run",
    RestoreRun: "Restored a run",
    VerifyBoard: "Verified a board",
    ImportLevels: "Published levels",
    ExportLevels: "Exported levels",
    RetireLevels: "Retired or brought back levels",
    GetLevel: "Was shown",
    DrawLevel: "Was shown",
    CreatePlaylist: "Created a playlist",
    UpdatePlaylist: "Updated a playlist",
    ClosePlaylist: "Closed a playlist",
    PreviewPlaylist: "Previewed a playlist",
    ReplacePlaylistLevel: "Replaced a playlist's level",
    CreateAdminToken: "Created a token",
    RevokeAdminToken: "Revoked a token",
    RotateKeys: "Rotated the signing keys",
    Backup: "Made a backup",
  }),
);

export const auditHeadings = ["Who and when", "What", "Player", "Why", ""];

function subjectOf({ playerId: id, displayName }: AuditEvent) {
  if (displayName) return h("div", "", ...playerLink({ id, displayName }));
  return id !== "" && captioned("A deleted player", h("code", "", id));
}

/** Gives the way to make rows of events, latest first. A ban or a void that stands can be undone. */
export function auditRows(admin: Admin, known?: Someone): (event: AuditEvent) => Row {
  const settled = new Set<string>();
  const undoButton = ({ action, playerId: id, displayName, runId, time }: AuditEvent) => {
    if (!["BanPlayer", "UnbanPlayer", "VoidRun", "RestoreRun"].includes(action)) return undefined;
    const subject = `${id} ${runId}`;
    if (settled.has(subject)) return undefined;
    settled.add(subject);
    if (action === "BanPlayer") return banButton(admin, { id, displayName, banned: true });
    const [player, what] = [known ?? { id, displayName }, `It was voided on ${when(time)}`];
    return action === "VoidRun" && restoreButton(admin, { runId, player, what });
  };
  return (event) => {
    const { time, actor, action, detail, reason, runId, displayName } = event;
    const cells = [
      captioned(typed(actor || "The server"), when(time)),
      captioned(h("b", "", deeds.get(action) ?? action), detail !== "" && typed(detail)),
      subjectOf(event),
      reason !== "" && typed(`“${reason}”`),
      displayName !== "" && row(runId !== "" && replayLink(admin, runId), undoButton(event)),
    ];
    return { cells };
  };
}

export const auditView: AdminView = async (admin) => {
  const rowOf = auditRows(admin);
  const events = await pagedTable(
    auditHeadings,
    "Nothing has been done yet.",
    async (pageToken) => {
      const { events, nextPageToken } = await admin.listAuditEvents({ pageToken });
      return { rows: events.map(rowOf), nextPageToken };
    },
  );
  return page(
    "Audit log",
    [refreshButton()],
    note("All that operators have changed, here or by command, latest first."),
    panel(stacked(events)),
  );
};
