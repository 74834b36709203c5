import { Mode, type Run, RunStatus } from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../connection/client";
import { findGame, gameNamed, games } from "../games/lookup";
import { card, h, row, tabs } from "../ui/dom";
import type { View } from "../ui/shell";
import { pagedTable, type Row, watchLink } from "../ui/table";
import { modeTitle, number, ordinal, when } from "../ui/words";
import { dataCard, devicesCard, nameForm } from "./profile";

const modes = [Mode.ENDLESS, Mode.DAILY, Mode.RACE];
const modeSlug = (mode: Mode) => modeTitle(mode).toLowerCase();

function statusOf({ status, endTime }: Run): string {
  if (status === RunStatus.HELD) return "Held for review";
  if (status === RunStatus.VOIDED) return "Voided";
  return endTime ? "Ended" : "In progress";
}

function rowOf(run: Run): Row {
  const game = findGame(run);
  const href = game && `#/run/${game.name}/${modeSlug(run.mode)}/${run.id}`;
  const result = run.mode !== Mode.RACE ? number(run.score) : run.place ? ordinal(run.place) : "";
  const watch = href && watchLink(href);
  return {
    cells: [when(run.startTime), number(run.levelsBeaten), result, statusOf(run), watch],
    href,
  };
}

export const historyView: View = async (scope, gameName, modeName) => {
  const api = apiFor(scope);
  const game = gameNamed(gameName);
  await signedIn();
  const mode = modes.find((each) => modeSlug(each) === modeName) ?? Mode.ENDLESS;
  const address = (to = { game, mode }) => `#/you/${to.game.name}/${modeSlug(to.mode)}`;
  const headings = ["Started", "#Levels", mode === Mode.RACE ? "#Place" : "#Score", "?Status", ""];
  const runs = await pagedTable(headings, "No runs yet.", async (pageToken) => {
    const page = await api.play.listRuns({ game: game.id, mode, pageToken, pageSize: 10 });
    return { rows: page.runs.map(rowOf), nextPageToken: page.nextPageToken };
  });
  const choices = row(
    tabs(
      games.map((each) => [each.title, address({ game: each, mode })]),
      address(),
    ),
    tabs(
      modes.map((each) => [modeTitle(each), address({ game, mode: each })]),
      address(),
    ),
  );
  return h(
    "div",
    "page narrow",
    h("h1", "", "You"),
    h("section", "card", await nameForm(scope)),
    card("Your runs", choices, runs),
    devicesCard(api, scope),
    dataCard(api, scope),
  );
};
