import type { MessageInitShape } from "@bufbuild/protobuf";
import type { LongCaller } from "../accounts/caller.js";
import { pauseAfter } from "../calls/retry.js";
import { StonecutterError } from "../error.js";
import {
  Code,
  type Race,
  type RaceEvent,
  RaceService,
  RaceState,
  type WatchRaceRequestSchema,
} from "../messages.js";

type Request = MessageInitShape<typeof WatchRaceRequestSchema>;

/** Whether the race has finished or been canceled. */
export const hasEnded = ({ state }: Race): boolean =>
  state === RaceState.FINISHED || state === RaceState.CANCELED;

/** Each event once and in order, up to the result. Where no stream gets through, it polls. */
export async function* watch(
  caller: LongCaller,
  { raceId, code, afterEvent = 0 }: Request,
): AsyncIterable<RaceEvent> {
  const { channel, account, limit } = caller;
  const at = { raceId, code, afterEvent };
  let failures = 0;
  let over = false;

  function* take(id: string | undefined, events: RaceEvent[]) {
    // "The race that I am in" may be another by the time that the watch resumes.
    if (id) Object.assign(at, { raceId: id, code: "" });
    for (const event of events) {
      if (event.number <= at.afterEvent) continue;
      if (event.number !== at.afterEvent + 1) {
        const message = `the race's event ${at.afterEvent} was followed by event ${event.number}`;
        throw new StonecutterError(Code.DATA_LOSS, message);
      }
      at.afterEvent = event.number;
      failures = 0;
      over = event.kind.case === "result";
      yield event;
    }
  }

  for (;;) {
    let broken: StonecutterError | undefined;
    try {
      const attempt = { signal: limit.signal, token: await account.usableToken(limit) };
      for await (const message of channel.wire.stream(RaceService.method.watchRace, at, attempt)) {
        yield* take(message.raceId, message.event ? [message.event] : []);
        if (over) return;
      }
    } catch (error) {
      if (!(error instanceof StonecutterError)) throw error;
      broken = error;
    }
    // Whatever broke the stream, this call meets it too, and renews, retries or reports it.
    for (let behind = true; behind; ) {
      const { race, events } = await caller.call(RaceService.method.getRace, at);
      yield* take(race?.id, events);
      behind = events.length > 0 && at.afterEvent < (race?.lastEvent ?? 0);
      if (over || (!behind && race && hasEnded(race))) return;
    }
    await limit.sleep(pauseAfter(++failures, broken));
  }
}

/** The race as it is now, and again after its events, until it has ended. */
export async function* follow(
  caller: LongCaller,
  { raceId, code }: Pick<Request, "raceId" | "code">,
): AsyncIterable<Race> {
  const { race: first } = await caller.call(RaceService.method.getRace, { raceId, code });
  if (!first) return;
  yield first;
  if (hasEnded(first)) return;
  let shown = first.lastEvent;
  // Events say when to look. The places are the server's to work out, so they are fetched.
  for await (const { number } of watch(caller, { raceId: first.id, afterEvent: shown })) {
    if (number <= shown) continue;
    const request = { raceId: first.id, afterEvent: number };
    const { race } = await caller.call(RaceService.method.getRace, request);
    if (!race) continue;
    shown = race.lastEvent;
    yield race;
  }
}
