import { type FlaggedRun, type Move, RunStatus } from "@stonecutter/client/messages";
import { gameTitleOf } from "../games/lookup";
import { fetchRecord } from "../replay/record";
import { replayView } from "../replay/view";
import { confirmed, toast } from "../ui/dialog";
import { button, field, h, note, row } from "../ui/dom";
import { refresh } from "../ui/shell";
import { pagedTable, type Row, watchLink } from "../ui/table";
import { modeTitleOf, number, when } from "../ui/words";
import type { Admin, AdminView } from "./access";

const statuses = { [RunStatus.HELD]: "Held", [RunStatus.VOIDED]: "Voided" } as Record<
  number,
  string
>;

function sanction(
  scope: AbortSignal,
  verb: string,
  effect: string,
  act: (reason: string) => Promise<unknown>,
) {
  return button(
    verb,
    async () => {
      const reason = h("input", { maxLength: 500 });
      if (
        !(await confirmed(
          scope,
          `${verb}?`,
          effect,
          verb,
          field("Reason, for the audit log", reason),
        ))
      )
        return;
      await act(reason.value);
      toast("Done, and noted in the audit log.");
      refresh();
    },
    "small",
  );
}

function rowsOf(admin: Admin, scope: AbortSignal, { run, playerId, evidence }: FlaggedRun): Row[] {
  if (!run) return [];
  const runId = run.id;
  const actions = row(
    watchLink(`#/replay/${runId}`),
    run.status !== RunStatus.VOIDED &&
      sanction(scope, "Void", "The run leaves the boards.", (reason) =>
        admin.voidRun({ runId, reason }),
      ),
    run.status !== RunStatus.COUNTED &&
      sanction(scope, "Restore", "The run counts again.", (reason) =>
        admin.restoreRun({ runId, reason }),
      ),
    sanction(scope, "Ban", "The player leaves every board, and cannot play.", (reason) =>
      admin.banPlayer({ playerId, reason }),
    ),
  );
  const what = h("div", "", `${gameTitleOf(run)} · ${modeTitleOf(run)}`, note(when(run.startTime)));
  const cells = [
    what,
    h("code", "", playerId),
    number(run.score),
    evidence,
    statuses[run.status] ?? "Counted",
    actions,
  ];
  return [{ cells }];
}

export const flaggedView: AdminView = async (admin, scope) => {
  const headings = ["Run", "?Player", "#Score", "Evidence", "Status", ""];
  const runs = await pagedTable(headings, "No run has been flagged.", async (pageToken) => {
    const page = await admin.listFlaggedRuns({ pageToken });
    return {
      rows: page.runs.flatMap((run) => rowsOf(admin, scope, run)),
      nextPageToken: page.nextPageToken,
    };
  });
  return h(
    "div",
    "page",
    h("h1", "", "Flagged runs"),
    note("These look like a program's. A flag is evidence, not proof: watch the run first."),
    h("section", "card", runs),
  );
};

export const flaggedReplayView: AdminView = async (admin, scope, runId) => {
  const record = await fetchRecord(
    async (pageToken) => (await admin.getReplay({ runId, pageSize: 200, pageToken })).page,
  );
  const draw = async (id: string, move?: Move) => (await admin.drawLevel({ id, move })).svg;
  return replayView(
    record,
    { player: `Player ${record.playerId}`, back: "#/flagged", draw },
    scope,
  );
};
