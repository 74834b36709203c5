import { Mode } from "@stonecutter/client/messages";
import { findGame } from "../games/lookup";
import { note } from "../ui/dom";
import { statusBox } from "../ui/status_box";
import { count } from "../ui/words";
import type { RunRecord } from "./record";
import { problemWith } from "./verify";

/** Says whether this browser has borne the record out. */
export function verificationBox(record: RunRecord): HTMLElement {
  const { run, moves } = record;
  const lacked = !findGame(run) ? "game's rules" : run.mode === Mode.PLAYLIST && "playlist's rules";
  if (lacked) {
    const why = `This page does not have the ${lacked}, so it shows what the server recorded.`;
    return statusBox("neutral", "Not checked here", note(why));
  }
  const problem = problemWith(record);
  if (problem) return statusBox("bad", "Not verified", note(problem));
  const text = `This browser played all ${count(moves.length, "move")} again, to the same result.`;
  return statusBox("good", "Verified", note(text));
}
