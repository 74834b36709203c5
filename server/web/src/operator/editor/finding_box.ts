import type { Level } from "@stonecutter/client/messages";
import { puzzleOf } from "../../games/lookup";
import { type Child, h, note, stat } from "../../ui/dom";
import { statusBox, type Tone } from "../../ui/status_box";
import { gradeTitle, percent } from "../../ui/words";
import type { Finding } from "./check";

export const headlines: Record<Finding["kind"], [Tone, string]> = {
  checking: ["neutral", "Not checked yet"],
  unchecked: ["neutral", "Not checked yet"],
  noWin: ["bad", "No win found"],
  invalid: ["bad", "Not valid"],
  valid: ["good", "Valid"],
};

function ratingOf(level: Level) {
  const { difficulty, grade, rating } = level;
  return h(
    "div",
    "stats",
    stat("Difficulty", `${difficulty} · ${gradeTitle(grade)}`),
    ...(puzzleOf(level).stats ?? []).map(([label, value]) => stat(label, value)),
    rating && stat("Won first try", percent(rating.firstTryChance)),
    rating && stat("Typical tries", rating.typicalTries.toFixed(1)),
  );
}

function detailsOf(finding: Finding): Child[] {
  switch (finding.kind) {
    case "checking":
      return [note("The server solves and rates it once you pause.")];
    case "noWin":
      return [note("Win it in test play to prove that it can be won, or make it easier.")];
    case "invalid":
      return [note(finding.problem)];
    case "unchecked":
      return [
        note(`${finding.problem}. Until it is checked, test play may differ from real play.`),
      ];
    case "valid":
      return [ratingOf(finding.dealt)];
  }
}

export function findingBox(finding: Finding, wonInTestPlay: boolean) {
  const remarks = [
    finding.kind === "valid" && "Rated by simulated players.",
    wonInTestPlay && "Won in test play.",
  ];
  return statusBox(
    ...headlines[finding.kind],
    ...detailsOf(finding),
    note(remarks.filter(Boolean).join(" ")),
  );
}
