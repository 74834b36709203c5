// The search for a rated race, which must never go on unseen: a match that is missed costs rating.
import { type Api, browserStore } from "@stonecutter/client";
import type { FindRaceResponse } from "@stonecutter/client/messages";
import { apiFor } from "../../connection/client";
import { Stored } from "../../connection/storage";
import type { Game } from "../../games/game";
import { toast } from "../../ui/dialog";
import { button, card, fill, note, row } from "../../ui/dom";
import { scopeWithin } from "../../ui/time";
import { addressOf, withFreeSeat } from "./entry";

// It outlasts a reload of this tab, which the search itself does not.
const underWay = new Stored<boolean>("searching", browserStore("sessionStorage"));

/** Shows the search in `place`, instead of what is there, until it has ended. */
export async function search(game: Game, place: HTMLElement, parent: AbortSignal): Promise<void> {
  const scope = scopeWithin(parent);
  const { signal } = scope;
  const before = [...place.children];
  const status = note("Looking for a rival…");
  const onSearching = ({ rating }: FindRaceResponse) =>
    fill(status, `Looking for a rival near your rating of ${Math.round(rating?.rating ?? 0)}…`);
  const cost = note("Once one is found, leaving counts as a loss.");
  fill(
    place,
    card(`Rated ${game.title} race`, status, cost, row(button("Cancel", () => scope.abort()))),
  );
  addEventListener("pagehide", () => scope.abort(), { signal });
  const find = async () => {
    const race = await apiFor(signal).races.searchForRace({ game: game.id }, { onSearching });
    if (!race) return toast("Nobody else is looking just now. Invite a friend instead?");
    if (signal.aborted) toast("A rival was found just before you stopped looking.");
    location.assign(addressOf(race));
  };
  underWay.set(true);
  try {
    await withFreeSeat(apiFor(signal), find);
  } finally {
    underWay.set(undefined);
    scope.abort();
    fill(place, ...before);
  }
}

/** Calls off a search that a reload cut short, or goes to the race that it found. */
export async function endInterruptedSearch(api: Api): Promise<void> {
  if (!underWay.get()) return;
  const { race } = await api.races.leaveRace({ searchOnly: true });
  underWay.set(undefined);
  if (race) location.assign(addressOf(race));
  else toast("Your search for a rated race has been canceled.");
}
