import { apiFor, signedIn } from "../../connection/client";
import type { Game } from "../../games/game";
import { games } from "../../games/lookup";
import { button, card, field, fill, form, h, narrowPage, note, panel, row } from "../../ui/dom";
import type { View } from "../../ui/shell";
import { lessonOffer } from "../lesson";
import { addressOf, createRace, raceOf, unfinishedRaceCard } from "./entry";
import { endInterruptedSearch, search } from "./search";

export const racesView: View = async (scope) => {
  await signedIn();
  const api = apiFor(scope);
  await endInterruptedSearch(api);
  const inRace = await unfinishedRaceCard(api);
  const place = h("div", "columns");
  const findRated = (game: Game) => {
    // The search leaves that race, or else goes back to it.
    inRace?.remove();
    return search(game, place, scope);
  };
  const choices = games.map((game) =>
    card(
      game.title,
      row(
        button("Race your friends", () => createRace(api, game), "primary"),
        button("Find a rated race", () => findRated(game)),
      ),
      lessonOffer(game),
    ),
  );
  fill(place, ...choices);
  const code = h("input", {
    required: true,
    autocomplete: "off",
    spellcheck: false,
    placeholder: "7GQK4M",
  });
  // A wrong code is told of here, where it can be mended.
  const go = async () => location.assign(addressOf(await raceOf(api, code.value)));
  return narrowPage(
    h("h1", "", "Race"),
    note(
      "Two to eight players get the same five levels at the same moment, with five minutes to beat them.",
    ),
    inRace,
    place,
    panel(form(go, "Go", field("Have a code or a link?", code))),
  );
};
