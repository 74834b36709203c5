import { timestampMs } from "@bufbuild/protobuf/wkt";
import { type Race, type Racer, RaceState } from "@stonecutter/client/messages";
import { raceLevels } from "../../play/course";
import { button, card, h, link, nameOf, note, pips, row } from "../../ui/dom";
import { rankBadge, table, watchLink } from "../../ui/table";
import { count, ordinal } from "../../ui/words";

const levelsOf = ({ levelsBeaten }: Racer) =>
  pips(levelsBeaten, raceLevels, `${count(levelsBeaten, "level")} beaten`);

export function standings({ racers }: Race, me: string) {
  const rows = racers.map((racer) =>
    h(
      "li",
      racer.playerId === me ? "own" : "",
      h("span", "rank", `${racer.place}`),
      nameOf(racer.displayName),
      levelsOf(racer),
      racer.left
        ? h("small", "warning", "left")
        : h("small", "misses", count(racer.misses, "miss", "misses")),
    ),
  );
  return h("ol", "standings", ...rows);
}

function ratingOf({ rating, newRating }: Racer): string {
  if (!rating || !newRating) return "";
  const change = Math.round(newRating.rating) - Math.round(rating.rating);
  return `Rating ${Math.round(newRating.rating)} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}

function headlineOf({ racers }: Race, me: string): string {
  const own = racers.find(({ playerId }) => playerId === me);
  if (!own) return "Results";
  const level = racers.filter(({ place }) => place === own.place).length;
  if (level === racers.length) return "It's a draw";
  if (level > 1) return `You tied for ${ordinal(own.place)}`;
  return own.place === 1 ? "You won!" : `You came ${ordinal(own.place)}`;
}

/** `again` opens a new race, which is a rematch if it is given the last. */
export function results(race: Race, me: string, again?: (last?: Race) => Promise<void>) {
  const hasRaced =
    race.state === RaceState.FINISHED && race.racers.some(({ playerId }) => playerId === me);
  const actions = row(
    again &&
      (hasRaced
        ? button("Rematch", () => again(race), "primary")
        : button("New race", () => again(), "primary")),
    link("Back to races", "#/races"),
  );
  if (race.state === RaceState.CANCELED) {
    return card(
      "This race never started",
      note("Everyone left, or it waited ten minutes."),
      actions,
    );
  }
  const timeOf = ({ lastWinTime, left }: Racer) => {
    if (left) return "left";
    return lastWinTime && race.startTime
      ? `${((timestampMs(lastWinTime) - timestampMs(race.startTime)) / 1000).toFixed(1)}\u00a0s`
      : "";
  };
  const rows = race.racers.map((racer) => {
    // A deleted player has no name, and no moves any more.
    const played = racer.runId && racer.displayName && racer.levelsBeaten + racer.misses > 0;
    const href = played ? `#/replay/${racer.runId}/race` : undefined;
    const cells = [
      rankBadge(racer.place),
      h("div", "", nameOf(racer.displayName), note(ratingOf(racer))),
      `${racer.levelsBeaten}`,
      timeOf(racer),
      href && watchLink(href),
    ];
    return { cells, href, className: racer.playerId === me ? "own" : "" };
  });
  const headings = ["#Place", "Player", "#Levels", "#Time", ""];
  return card(headlineOf(race, me), table(headings, rows).element, actions);
}
