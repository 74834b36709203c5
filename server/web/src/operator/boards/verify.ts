import type { VerifyBoardResponse } from "@stonecutter/client/messages";
import { button, card, fill, h, note, row } from "../../ui/dom";
import { noteBox } from "../../ui/status_box";
import { table } from "../../ui/table";
import { count, number } from "../../ui/words";
import { type Admin, longestChangeMs } from "../access";
import { changeButton } from "../common/change";
import { typed } from "../common/layout";
import { replayLink } from "../runs/replay_link";

const entries = (value: number) => count(value, "entry", "entries");

function voidFailuresButton(admin: Admin, board: string) {
  return changeButton(admin, {
    verb: "Void those that fail",
    style: "danger",
    question: `Void the failing runs of ${board}?`,
    effect:
      "The board is verified again, and each run that fails leaves the boards. The audit log lists them, and each can be restored.",
    async make(calls) {
      const { failureCount } = await calls.verifyBoard({ board, voidFailures: true });
      return `${count(failureCount, "run")} voided. Verify again, since others take their places.`;
    },
  });
}

function reportOf(admin: Admin, board: string, reply: VerifyBoardResponse) {
  const { entryCount, failureCount, failures, uncheckedCount, uncheckedReason } = reply;
  const tally = [
    `${entries(entryCount - uncheckedCount)} checked, and ${number(failureCount)} failed.`,
    uncheckedCount > 0 && ` ${entries(uncheckedCount)} could not be judged: ${uncheckedReason}`,
  ];
  if (failureCount === 0) {
    const whole = uncheckedCount === 0;
    return [noteBox(whole ? "good" : "neutral", whole ? "Verified" : "Not all checked", ...tally)];
  }
  const rows = failures.map(({ runId, problem }) => ({
    cells: [typed(problem), replayLink(admin, runId)],
  }));
  return [
    noteBox("bad", "Not verified", ...tally),
    row(voidFailuresButton(admin, board)),
    table(["Problem", ""], rows).element,
  ];
}

export function verifyCard(admin: Admin, board: string) {
  const report = h("div", "report");
  report.setAttribute("role", "status");
  const verify = async () => {
    fill(
      report,
      note("Verifying. A board that takes over two minutes needs stonecutter board verify."),
    );
    try {
      const reply = await admin.verifyBoard({ board }, { timeoutMs: longestChangeMs });
      fill(report, ...reportOf(admin, board, reply));
    } catch (error) {
      fill(report);
      throw error;
    }
    report.scrollIntoView({ block: "nearest" });
  };
  return card(
    "Verification",
    note("The server plays every entry again under today's rules. This alone changes nothing."),
    row(button("Verify the board", verify)),
    report,
  );
}
