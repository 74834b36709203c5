import type { Game } from "stonecutter/v1/level_pb";
import { SearchState } from "stonecutter/v1/race_service_pb";
import { type Api, apiFor } from "../../api/account";
import { reasonOf } from "../../api/errors";
import { button, card, field, fill, form, h, link, note, row } from "../../ui/dom";
import type { View } from "../../ui/shell";
import { scopeWithin, sleep } from "../../ui/time";
import { games, gameTitle } from "../../ui/words";
import { hasEnded } from "./follow";

export async function createRace(api: Api, game: Game): Promise<void> {
  const { race } = await api.races.createRace({ game });
  location.assign(`#/race/${race?.code}`);
}

async function search(game: Game, status: HTMLElement, parent: AbortSignal): Promise<void> {
  const scope = scopeWithin(parent);
  const { races } = apiFor(scope.signal);
  let found = await races.findRace({ game });
  const rating = Math.round(found.rating?.rating ?? 0);
  fill(
    status,
    note(`Looking for a rival near your rating of ${rating}…`),
    button("Cancel", () => scope.abort()),
  );
  try {
    while (found.state === SearchState.SEARCHING) {
      await sleep(1_000, scope.signal);
      found = await races.findRace({ game, existingOnly: true });
    }
  } catch (error) {
    fill(status);
    // Or the player would be matched into a race that they never see.
    await apiFor(AbortSignal.timeout(10_000)).races.leaveRace({});
    throw error;
  }
  if (found.race) location.assign(`#/race/${found.race.code || found.race.id}`);
  else fill(status, note("Nobody else is looking just now. Invite a friend instead?"));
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
      gameTitle(game),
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
