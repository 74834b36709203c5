import { type Run, RunStatus } from "@stonecutter/client/messages";
import { nameOf } from "../../ui/dom";
import type { Admin } from "../access";
import type { Someone } from "../players/identity";
import { changeButton } from "../shared/change";
import { evidenceBox, runCaption, runTitle } from "./words";

/** `what` tells the run from the player's others. */
export function voidButton(
  admin: Admin,
  runId: string,
  what: string,
  { displayName }: Someone,
  evidence?: string,
) {
  return changeButton(admin, {
    verb: "Void",
    question: ["Void this run of ", nameOf(displayName), "?"],
    effect: `${what}. It leaves the boards until it is restored, and their next best takes its place.`,
    fields: [evidenceBox(evidence)],
    takesReason: true,
    async make(calls, reason) {
      await calls.voidRun({ runId, reason });
      return ["The run of ", nameOf(displayName), " is voided."];
    },
  });
}

function restoreButton(admin: Admin, run: Run, what: string, player: Someone, evidence?: string) {
  const fate = (banned?: boolean) => {
    if (banned) return "They are banned, so it stays off the boards until they are unbanned.";
    return run.movesRemoved ? "Its moves are gone, so it can be on no board." : "It counts again.";
  };
  return changeButton(admin, {
    verb: "Restore",
    question: ["Restore this run of ", nameOf(player.displayName), "?"],
    effect: `${what}. ${fate(player.banned)}`,
    fields: [evidenceBox(evidence)],
    takesReason: true,
    async make(calls, reason) {
      const { banned } = await calls.restoreRun({ runId: run.id, reason });
      return ["The run of ", nameOf(player.displayName), ` is restored. ${fate(banned)}`];
    },
  });
}

/** Void or Restore, and both for a run that is held. */
export function statusButtons(admin: Admin, run: Run, player: Someone, evidence?: string) {
  const what = `${runTitle(run)} · ${runCaption(run)}`;
  return [
    run.status !== RunStatus.VOIDED && voidButton(admin, run.id, what, player, evidence),
    run.status !== RunStatus.COUNTED && restoreButton(admin, run, what, player, evidence),
  ];
}
