// The search for a rated race, which must never go on unseen: a match that is missed costs rating.
import { type Api, browserStore } from "@stonecutter/client";
import type { FindRaceResponse, Race } from "@stonecutter/client/messages";
import { apiFor, client } from "../../connection/client";
import { Stored } from "../../connection/storage";
import type { Game } from "../../games/game";
import { button, card, fill, note, row } from "../../ui/dom";
import { scopeWithin } from "../../ui/scope";
import { toast } from "../../ui/toast";
import { addressOf, withFreeSeat } from "./entry";

// It outlasts a reload of this tab, which the search itself does not.
const underWay = new Stored<boolean>("searching", browserStore("sessionStorage"));

function goTo(race: Race, isUnwanted: boolean): void {
  if (isUnwanted) toast("A rival was found just before you stopped looking.");
  location.assign(addressOf(race));
}

/** Says whether it was in time. If not, it goes to the race. */
async function callOff(api: Api): Promise<boolean> {
  const { race } = await api.races.leaveRace({ searchOnly: true });
  underWay.set(undefined);
  if (race?.rated) goTo(race, true);
  return !race?.rated;
}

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
  signal.addEventListener("abort", () => fill(status, "Canceling…"));
  const find = async () => {
    const race = await apiFor(signal).races.searchForRace({ game: game.id }, { onSearching });
    if (race) goTo(race, signal.aborted);
    else toast("The search has ended with no rival. Invite a friend instead?");
  };
  underWay.set(true);
  try {
    await withFreeSeat(apiFor(signal), find);
    underWay.set(undefined);
  } catch (error) {
    // The client gives up calling it off after a while, and the page must not.
    await callOff(client);
    throw error;
  } finally {
    scope.abort();
    fill(place, ...before);
  }
}

/** Calls off a search that a reload cut short. */
export async function endInterruptedSearch(api: Api): Promise<void> {
  if (underWay.get() && (await callOff(api)))
    toast("Your search for a rated race has been canceled.");
}
