import { Mode } from "@stonecutter/client/messages";
import { findGame } from "../games/lookup";
import { h, note } from "../ui/dom";
import { icon } from "../ui/icons";
import { count } from "../ui/words";
import type { RunRecord } from "./record";
import { problemWith } from "./verify";

/** Says whether this browser has borne the record out. */
export function verificationOf(record: RunRecord): HTMLElement {
  const { run, moves } = record;
  const lacked = !findGame(run) ? "game's rules" : run.mode === Mode.PLAYLIST && "playlist's rules";
  if (lacked) {
    const why = `This page does not have the ${lacked}, so it shows what the server recorded.`;
    return h("div", "status-box neutral", h("b", "", "Not checked here"), note(why));
  }
  const problem = problemWith(record);
  const text =
    problem ?? `This browser played all ${count(moves.length, "move")} again, to the same result.`;
  const title = problem ? [icon("cross"), "Not verified"] : [icon("check"), "Verified"];
  return h("div", `status-box ${problem ? "bad" : "good"}`, h("b", "", ...title), note(text));
}
