import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { GetPlayerSummaryResponse, Run, RunFlag } from "@stonecutter/client/messages";
import { card, note, row } from "../../ui/dom";
import { table } from "../../ui/table";
import type { Admin } from "../access";
import { captioned, stacked, tag } from "../common/layout";
import { statusButtons } from "../runs/actions";
import { replayLink } from "../runs/replay_link";
import { runCaption, runTitle, statusTag } from "../runs/words";
import type { Someone } from "./identity";

const startOf = ({ startTime }: Run) => (startTime ? timestampMs(startTime) : 0);

/** Their latest runs, and then the flagged ones that are older than those. */
export function runsCard(admin: Admin, player: Someone, { runs, flags }: GetPlayerSummaryResponse) {
  const rowOf = (run: Run) => {
    const evidence = flags.find(({ runId }) => runId === run.id)?.evidence;
    return {
      cells: [
        captioned(runTitle(run), runCaption(run)),
        captioned([statusTag(run, player), evidence && tag("Flagged", "warning")], evidence),
        row(replayLink(admin, run.id, run), ...statusButtons(admin, run, player, evidence)),
      ],
    };
  };
  const olderRowOf = ({ runId, evidence }: RunFlag) => ({
    cells: [
      "An earlier run",
      captioned(tag("Flagged", "warning"), evidence),
      row(replayLink(admin, runId)),
    ],
  });
  const rows = [
    ...[...runs].sort((a, b) => startOf(b) - startOf(a)).map(rowOf),
    ...flags.filter(({ runId }) => !runs.some(({ id }) => id === runId)).map(olderRowOf),
  ];
  if (rows.length === 0) return card("Runs", note("They have begun no run."));
  return card(
    "Runs",
    note("The latest 10 of each game and mode."),
    stacked(table(["Run", "Status", ""], rows).element),
  );
}
