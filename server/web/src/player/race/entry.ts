// Ways into a race and out. A player has one seat, so each way in first frees it if that costs nothing.
import { type Api, hasEnded } from "@stonecutter/client";
import { type Race, RaceState } from "@stonecutter/client/messages";
import { signedIn } from "../../connection/client";
import type { Game } from "../../games/game";
import { raceLevels } from "../../play/course";
import { button, card, link, row } from "../../ui/dom";
import { reasonOf } from "../../ui/errors";
import { toast } from "../../ui/toast";

const idLength = 16;

export const addressOf = ({ code, id }: Race) => `#/race/${code || id}`;

/** By its id or its code, however that was typed, or by its whole link. */
export async function raceOf(api: Api, text: string): Promise<Race> {
  const key = (/#\/race\/(\S*)/.exec(text)?.[1] ?? text).replace(/%20|[^a-z0-9]/gi, "");
  const { race } = await api.races.getRace(
    key.length === idLength ? { raceId: key } : { code: key || "?" },
  );
  if (!race) throw new Error("the server sent no race");
  return race;
}

/** Whether leaving it would be last place. */
export function isRacing({ state, racers }: Race, me: string): boolean {
  const racer = racers.find(({ playerId }) => playerId === me);
  const isOn = state === RaceState.COUNTDOWN || state === RaceState.RUNNING;
  return isOn && racer !== undefined && !racer.left && racer.levelsBeaten < raceLevels;
}

/** Runs `enter`, out of any search, lobby or finished race. One who is still racing is taken back. */
export async function withFreeSeat(api: Api, enter: () => Promise<void>): Promise<void> {
  try {
    return await enter();
  } catch (error) {
    if (reasonOf(error) !== "ALREADY_IN_RACE") throw error;
  }
  const { race } = await api.races.leaveRace({ searchOnly: true });
  if (race && isRacing(race, (await signedIn()).id)) {
    toast("You are still in this race. Finish it or leave it first.");
    location.assign(addressOf(race));
    return;
  }
  if (race) await api.races.leaveRace({ raceId: race.id });
  await enter();
}

/** With `last`, the racers of that race who ask all meet in one new one. */
export function createRace(api: Api, game: Game, last?: Race): Promise<void> {
  const create = (rematchOf?: string) => api.races.createRace({ game: game.id, rematchOf });
  return withFreeSeat(api, async () => {
    const { race } = await create(last?.id).catch((error) => {
      if (reasonOf(error) !== "RACE_CLOSED") throw error;
      return create();
    });
    if (race) location.assign(addressOf(race));
  });
}

/** For where leaving costs nothing, so it asks no question. */
export const leaveButton = (api: Api, { id }: Race) =>
  button("Leave", async () => {
    await api.races.leaveRace({ raceId: id });
    location.assign("#/races");
  });

export async function unfinishedRaceCard(api: Api) {
  try {
    const { race } = await api.races.getRace({});
    if (!race || hasEnded(race)) return undefined;
    return card("You are in a race", row(link("Back to it", addressOf(race), "button primary")));
  } catch (error) {
    if (!reasonOf(error)) throw error;
    return undefined;
  }
}
