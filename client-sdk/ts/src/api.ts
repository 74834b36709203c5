import type { DescService, MessageInitShape } from "@bufbuild/protobuf";
import type { Authenticator } from "./accounts/authenticator.js";
import { Caller, LongCaller } from "./accounts/caller.js";
import { Limit } from "./calls/limit.js";
import {
  type Call,
  type CallOptions,
  type Calls,
  type Channel,
  callsOf,
  unaryCallsOf,
} from "./calls/service.js";
import {
  type FindRaceRequestSchema,
  LeaderboardService,
  LevelService,
  PlayerService,
  PlayService,
  type Race,
  type RaceEvent,
  RaceService,
  type WatchRaceRequestSchema,
} from "./messages.js";
import { checkedMove, type Moves } from "./outbox/moves.js";
import { type SearchOptions, search } from "./races/search.js";
import { follow, watch } from "./races/watch.js";

interface RaceCalls extends Omit<Calls<typeof RaceService>, "watchRace"> {
  /** Each event once and in order, across lost connections. It ends after the result. */
  watchRace: Call<typeof WatchRaceRequestSchema, AsyncIterable<RaceEvent>>;
  /** The race with its standings, now and after its events, until it has ended. */
  followRace(
    request: { raceId?: string; code?: string },
    options?: CallOptions,
  ): AsyncIterable<Race>;
  /**
   * Waits for a rated race, and gives nothing if no rival is found. Canceling it calls the search
   * off. If a match came first it still gives that race, which the player is in and should play.
   */
  searchForRace(
    request: MessageInitShape<typeof FindRaceRequestSchema>,
    options?: SearchOptions,
  ): Promise<Race | undefined>;
}

/** The server's methods, by service. `boards` and `levels` need no sign-in. */
export interface Api {
  readonly boards: Calls<typeof LeaderboardService>;
  readonly levels: Calls<typeof LevelService>;
  readonly play: Calls<typeof PlayService>;
  readonly players: Omit<Calls<typeof PlayerService>, "signIn" | "linkIdentity">;
  readonly races: RaceCalls;
}

export interface Parts {
  channel: Channel;
  authenticator: Authenticator;
  moves: Moves;
}

/** Runs a whole call as whoever is signed in now. */
export function asPlayer<T>(
  { channel, authenticator }: Parts,
  options: CallOptions,
  work: (caller: Caller) => Promise<T>,
  scope?: AbortSignal,
): Promise<T> {
  const run = async (limit: Limit) =>
    work(new Caller(channel, await authenticator.account(limit), limit));
  return channel.retrier.within(options, run, scope);
}

/** Calls that end when `scope` does. */
export function apiOf(parts: Parts, scope?: AbortSignal): Api {
  const { channel, authenticator, moves } = parts;
  const call = <T>(options: CallOptions | undefined, work: (caller: Caller) => Promise<T>) =>
    asPlayer(parts, options ?? {}, work, scope);
  const playerCalls = <Service extends DescService>(service: Service) =>
    unaryCallsOf(
      service,
      (method) => (request, options) => call(options, (caller) => caller.call(method, request)),
    );

  const longCaller = async (options: CallOptions) => {
    const account = await call(options, async (caller) => caller.account);
    return new LongCaller(
      channel,
      account,
      new Limit(Infinity, options.signal, scope),
      options.timeoutMs,
    );
  };
  async function* stream<T>(options: CallOptions, items: (caller: LongCaller) => AsyncIterable<T>) {
    const caller = await longCaller(options);
    try {
      yield* items(caller);
    } finally {
      caller.limit.end();
    }
  }

  // Only the client's own methods may make these two calls, since they change who it is.
  const { signIn, linkIdentity, ...players } = playerCalls(PlayerService);

  return {
    boards: callsOf(LeaderboardService, channel, scope),
    levels: callsOf(LevelService, channel, scope),
    play: {
      ...playerCalls(PlayService),
      getCurrentLevel: (request, options) =>
        call(options, (caller) => moves.currentLevel(caller, request)),
      async submitMove(given, options) {
        const request = checkedMove(given);
        return call(options, (caller) => moves.submit(caller, request));
      },
    },
    players: {
      ...players,
      updatePlayer: (request, options) =>
        call(options, async (caller) => {
          const reply = await caller.call(PlayerService.method.updatePlayer, request);
          await authenticator.rename(caller.account, reply.player);
          return reply;
        }),
      deletePlayer: (request, options) =>
        call(options, async (caller) => {
          const reply = await caller.call(PlayerService.method.deletePlayer, request);
          await moves.discard(caller.account.player.id);
          await authenticator.forget(caller.account);
          return reply;
        }),
    },
    races: {
      ...playerCalls(RaceService),
      watchRace: (request, options = {}) => stream(options, (caller) => watch(caller, request)),
      followRace: (request, options = {}) => stream(options, (caller) => follow(caller, request)),
      async searchForRace(request, options = {}) {
        const caller = await longCaller(options);
        return caller.limit.run(() => search(caller, request, options));
      },
    },
  };
}
