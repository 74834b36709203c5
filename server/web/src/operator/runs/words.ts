import { type Run, RunStatus } from "@stonecutter/client/messages";
import { gameTitleOf } from "../../games/lookup";
import { noteBox } from "../../ui/status_box";
import { count, modeTitleOf, when } from "../../ui/words";
import { tag } from "../common/layout";
import type { Someone } from "../players/identity";

export const runTitle = (run: Run) => `${gameTitleOf(run)} · ${modeTitleOf(run)}`;

export const runCaption = (run: Run) =>
  `${count(run.score, "point")}${run.endTime ? "" : " so far"} · ${when(run.startTime)}`;

export function statusTag({ status }: Run, { banned }: Someone) {
  if (status === RunStatus.VOIDED) return tag("Voided", "bad");
  if (status === RunStatus.HELD) return tag("Held", "warning");
  return banned ? tag("Off the boards") : tag("Counted", "good");
}

export const evidenceBox = (evidence = "") =>
  evidence !== "" && noteBox("neutral", "Flagged", evidence);
