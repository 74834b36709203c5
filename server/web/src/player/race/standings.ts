import { timestampMs } from "@bufbuild/protobuf/wkt";
import { type Race, type Racer, RaceState } from "@stonecutter/client/messages";
import { raceLevels } from "../../play/progress";
import { button, card, h, link, nameOf, note, pips, row } from "../../ui/dom";
import { table, watchLink } from "../../ui/table";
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
      h("small", "", racer.left ? "left" : count(racer.misses, "miss", "misses")),
    ),
  );
  return h("ol", "standings", ...rows);
}

function ratingOf({ rating, newRating }: Racer): string {
  if (!rating || !newRating) return "";
  const change = Math.round(newRating.rating) - Math.round(rating.rating);
  return `Rating ${Math.round(newRating.rating)} (${change < 0 ? "−" : "+"}${Math.abs(change)})`;
}

export function results(race: Race, me: string, again?: () => Promise<void>) {
  const actions = row(
    again && button("New race", again, "primary"),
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
    const played = racer.runId && racer.levelsBeaten + racer.misses > 0;
    const href = played ? `#/replay/${racer.runId}/race` : undefined;
    const cells = [
      h("span", `rank rank-${racer.place}`, `${racer.place}`),
      h("div", "", nameOf(racer.displayName), note(ratingOf(racer))),
      `${racer.levelsBeaten}`,
      timeOf(racer),
      href && watchLink(href),
    ];
    return { cells, href, className: racer.playerId === me ? "own" : "" };
  });
  const place = race.racers.find((racer) => racer.playerId === me)?.place;
  const title =
    place === undefined ? "Results" : place === 1 ? "You won!" : `You came ${ordinal(place)}`;
  const headings = ["#Place", "Player", "#Levels", "#Time", ""];
  return card(title, table(headings, rows).element, actions);
}
