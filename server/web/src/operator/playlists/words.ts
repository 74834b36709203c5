// A playlist's settings, in plain words.
import {
  type Playlist,
  PlaylistState,
  Repeat,
  type WindowEdge,
} from "@stonecutter/client/messages";
import { count, percent, spanOf, when } from "../../ui/words";
import { facts, tag } from "../common/layout";

export function stateTag({ state, closeTime }: Playlist) {
  if (state === PlaylistState.UPCOMING) return tag("Upcoming", "warning");
  if (state === PlaylistState.OPEN) return tag("Open", "good");
  return tag(closeTime ? "Closed" : "Ended");
}

function edgeOf({ start = 0, step = 0, limit = 1000 }: Partial<WindowEdge> = {}): string {
  if (step === 0 || limit <= start) return `${Math.min(start, limit)}`;
  return `${start} (rising by ${step} a level, up to ${limit})`;
}

export function levelsOf({ levels, levelCount }: Playlist): string {
  switch (levels.case) {
    case "fresh": {
      const { minDifficulty, maxDifficulty } = levels.value;
      return `${count(levelCount, "new level")} in each period, of difficulty ${minDifficulty} to ${maxDifficulty}`;
    }
    case "window": {
      const { learned, low, high } = levels.value;
      return `From the catalogue, of ${learned ? "learned" : "rated"} difficulty from ${edgeOf(low)} to ${edgeOf(high)}`;
    }
    case "adaptive":
      return `From the catalogue, so that each player wins about ${percent(levels.value.winChance ?? 0)} at the first try`;
    default:
      return `A fixed list of ${count(levelCount, "level")}`;
  }
}

export function repeatOf({ repeat, timeZone }: Playlist): string {
  if (repeat === Repeat.UNSPECIFIED) return "";
  return `Every ${repeat === Repeat.DAILY ? "day" : "week"}, by the clock in ${timeZone || "UTC"}`;
}

export function settingsOf(playlist: Playlist) {
  const { format, runs, unranked, secret, knownPlayersOnly, holdFlagged, closeTime } = playlist;
  const { tries = 0, skips, assist, winsPerRobot, basePoints } = format ?? {};
  const flagged = holdFlagged ? "are held off it" : "stay on it";
  return facts({
    When: spanOf(playlist),
    Closed: when(closeTime),
    Repeats: repeatOf(playlist),
    Levels: levelsOf(playlist),
    Secrecy: secret && "Its levels and replays are hidden until their period ends",
    Tries: tries > 0 ? `${tries} for each level` : "Any number",
    Help: [
      skips ? "Skips" : "No skips",
      assist ? "aim assist" : "no aim assist",
      winsPerRobot ? `a robot for every ${count(winsPerRobot, "win")}` : "no robots",
    ].join(", "),
    Points: `${basePoints} and a tenth of the difficulty${tries > 0 ? ", for each try left" : ""}`,
    Runs: runs ? `${runs} for each player and period` : "Any number",
    Players: knownPlayersOnly ? "Only those who sign in with an account" : "Anyone, guests too",
    Board: unranked ? "None: it is unranked" : `Ranked. Flagged runs ${flagged}`,
  });
}
