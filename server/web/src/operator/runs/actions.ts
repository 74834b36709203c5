import { type Run, RunStatus } from "@stonecutter/client/messages";
import { nameOf } from "../../ui/dom";
import type { Admin } from "../access";
import { changeButton } from "../common/change";
import type { Someone } from "../players/identity";
import { evidenceBox, runCaption, runTitle } from "./words";

/** As much as a list knows of a run. */
interface KnownRun {
  runId: string;
  player: Someone;
  /** Tells it from the player's others. */
  what: string;
  evidence?: string;
  movesRemoved?: boolean;
}

export function voidButton(admin: Admin, { runId, player, what, evidence }: KnownRun) {
  return changeButton(admin, {
    verb: "Void",
    question: ["Void this run of ", nameOf(player.displayName), "?"],
    effect: `${what}. It leaves the boards until it is restored, and their next best takes its place.`,
    fields: [evidenceBox(evidence)],
    takesReason: true,
    async make(calls, reason) {
      await calls.voidRun({ runId, reason });
      return ["The run of ", nameOf(player.displayName), " is voided."];
    },
  });
}

export function restoreButton(admin: Admin, known: KnownRun) {
  const { runId, player, what, evidence, movesRemoved } = known;
  const fate = (banned?: boolean) => {
    if (banned) return "They are banned, so it stays off the boards until they are unbanned.";
    if (movesRemoved) return "Its moves are gone, so it can be on no board.";
    return `It counts again${banned === undefined ? ", unless they are banned" : ""}.`;
  };
  return changeButton(admin, {
    verb: "Restore",
    question: ["Restore this run of ", nameOf(player.displayName), "?"],
    effect: `${what}. ${fate(player.banned)}`,
    fields: [evidenceBox(evidence)],
    takesReason: true,
    async make(calls, reason) {
      const { playerBanned } = await calls.restoreRun({ runId, reason });
      return ["The run of ", nameOf(player.displayName), ` is restored. ${fate(playerBanned)}`];
    },
  });
}

/** Void or Restore, and both for a run that is held. */
export function statusButtons(admin: Admin, run: Run, player: Someone, evidence?: string) {
  const what = `${runTitle(run)} · ${runCaption(run)}`;
  const known = { runId: run.id, player, what, evidence, movesRemoved: run.movesRemoved };
  return [
    run.status !== RunStatus.VOIDED && voidButton(admin, known),
    run.status !== RunStatus.COUNTED && restoreButton(admin, known),
  ];
}
