import { type Api, hasEnded } from "@stonecutter/client";
import type { FindRaceResponse } from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../../connection/client";
import type { Game } from "../../games/game";
import { games } from "../../games/lookup";
import { toast } from "../../ui/dialog";
import { button, card, field, fill, form, h, link, note, row } from "../../ui/dom";
import { reasonOf } from "../../ui/errors";
import type { View } from "../../ui/shell";
import { scopeWithin } from "../../ui/time";

export async function createRace(api: Api, game: Game): Promise<void> {
  const { race } = await api.races.createRace({ game: game.id });
  location.assign(`#/race/${race?.code}`);
}

async function search(game: Game, status: HTMLElement, parent: AbortSignal): Promise<void> {
  const scope = scopeWithin(parent);
  const cancel = button("Cancel", () => scope.abort());
  const onSearching = ({ rating }: FindRaceResponse) => {
    if (status.contains(cancel)) return;
    const near = Math.round(rating?.rating ?? 0);
    fill(status, note(`Looking for a rival near your rating of ${near}…`), cancel);
  };
  const race = await apiFor(scope.signal)
    .races.searchForRace({ game: game.id }, { onSearching })
    .catch((error) => {
      // Another search may be showing its own.
      if (status.contains(cancel)) fill(status);
      throw error;
    });
  if (!race) {
    fill(status, note("Nobody else is looking just now. Invite a friend instead?"));
    return;
  }
  if (scope.signal.aborted) toast("A rival was found just before you stopped looking.");
  location.assign(`#/race/${race.code || race.id}`);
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
  await signedIn();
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
