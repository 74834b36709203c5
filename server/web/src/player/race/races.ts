import type { Race } from "stonecutter/v1/race_pb";
import { SearchState } from "stonecutter/v1/race_service_pb";
import { type Api, apiFor } from "../../api/account";
import { reasonOf } from "../../api/errors";
import type { Game } from "../../games/game";
import { games } from "../../games/lookup";
import { toast } from "../../ui/dialog";
import { button, card, field, fill, form, h, link, note, row } from "../../ui/dom";
import type { View } from "../../ui/shell";
import { scopeWithin, sleep } from "../../ui/time";
import { hasEnded } from "./follow";

export async function createRace(api: Api, game: Game): Promise<void> {
  const { race } = await api.races.createRace({ game: game.id });
  location.assign(`#/race/${race?.code}`);
}

async function search(game: Game, status: HTMLElement, parent: AbortSignal): Promise<void> {
  const scope = scopeWithin(parent);
  const { races } = apiFor(scope.signal);
  const enter = (race: Race) => location.assign(`#/race/${race.code || race.id}`);
  try {
    let found = await races.findRace({ game: game.id });
    fill(
      status,
      note(`Looking for a rival near your rating of ${Math.round(found.rating?.rating ?? 0)}…`),
      button("Cancel", () => scope.abort()),
    );
    while (found.state === SearchState.SEARCHING) {
      await sleep(1_000, scope.signal);
      found = await races.findRace({ game: game.id, existingOnly: true });
    }
    if (found.race) enter(found.race);
    else fill(status, note("Nobody else is looking just now. Invite a friend instead?"));
  } catch (error) {
    if (reasonOf(error) === "ALREADY_IN_RACE") throw error;
    fill(status);
    // Or the player would be matched into a race that they never see.
    const { race } = await apiFor(AbortSignal.timeout(10_000)).races.leaveRace({
      searchOnly: true,
    });
    if (!race) throw error;
    toast("A rival was found just before you stopped looking.");
    enter(race);
  }
}

async function unfinishedRace(api: Api) {
  try {
    const { race } = await api.races.getRace({});
    if (!race || hasEnded(race)) return undefined;
    return card(
      "You are in a race",
      row(link("Back to it", `#/race/${race.code || race.id}`, "button primary")),
    );
  } catch (error) {
    if (!reasonOf(error)) throw error;
    return undefined;
  }
}

export const racesView: View = async (scope) => {
  const api = apiFor(scope);
  const choices = games.map((game) => {
    const status = row();
    const invite = button("Race your friends", () => createRace(api, game), "primary");
    return card(
      game.title,
      row(
        invite,
        button("Find a rated race", () => search(game, status, scope)),
      ),
      status,
    );
  });
  const code = h("input", {
    required: true,
    autocomplete: "off",
    spellcheck: false,
    placeholder: "7GQK4M",
  });
  const go = () => location.assign(`#/race/${encodeURIComponent(code.value.trim())}`);
  return h(
    "div",
    "page narrow",
    h("h1", "", "Race"),
    note(
      "Two to eight players get the same five levels at the same moment, with five minutes to beat them.",
    ),
    await unfinishedRace(api),
    h("div", "columns", ...choices),
    h("section", "card", form(go, "Go", field("Have a code?", code))),
  );
};
