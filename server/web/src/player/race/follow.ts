import { type Race, RaceState } from "stonecutter/v1/race_pb";
import type { Api } from "../../api/account";
import { scopeWithin, sleep } from "../../ui/time";

// The server sends something every 15 s, so a longer silence is a dead connection.
const longestSilence = 35_000;

export const hasEnded = ({ state }: Race) =>
  state === RaceState.FINISHED || state === RaceState.CANCELED;

/** Shows the race after each event until it has ended, and resumes a stream that breaks. */
export async function follow(
  api: Api,
  first: Race,
  show: (race: Race) => void,
  scope: AbortSignal,
) {
  let race = first;
  // Events say when to look. The places are the server's to work out, so they are fetched.
  const catchUp = async () => {
    race = (await api.races.getRace({ raceId: race.id, afterEvent: race.lastEvent })).race ?? race;
    show(race);
  };
  const listen = async () => {
    const stream = scopeWithin(scope);
    const arm = () => setTimeout(() => stream.abort(), longestSilence);
    let watchdog = arm();
    try {
      const request = { raceId: race.id, afterEvent: race.lastEvent };
      for await (const { event } of api.races.watchRace(request, { signal: stream.signal })) {
        clearTimeout(watchdog);
        watchdog = arm();
        if (event && event.number > race.lastEvent) await catchUp();
      }
    } catch {
      // Whatever broke the stream, the next call meets it too, and retries or reports it.
    } finally {
      clearTimeout(watchdog);
      stream.abort();
    }
  };
  show(race);
  while (!hasEnded(race)) {
    await listen();
    if (hasEnded(race)) break;
    await sleep(1_000, scope);
    await catchUp();
  }
}
