import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Caller, type LongCaller } from "../accounts/caller.js";
import { notify } from "../calls/notify.js";
import type { CallOptions } from "../calls/service.js";
import { hasReason } from "../error.js";
import {
  FindRaceRequestSchema,
  type FindRaceResponse,
  type Race,
  RaceService,
  SearchState,
} from "../messages.js";

export interface SearchOptions extends CallOptions {
  /** Is given each reply that says that the search goes on. */
  onSearching?(reply: FindRaceResponse): void;
}

const pollInterval = 1_000;
const timeToCallOff = 10_000;

export async function search(
  caller: LongCaller,
  asked: MessageInitShape<typeof FindRaceRequestSchema>,
  { onSearching }: SearchOptions,
): Promise<Race | undefined> {
  const { channel, account, limit } = caller;
  const request = create(FindRaceRequestSchema, asked);
  try {
    let reply = await caller.call(RaceService.method.findRace, request);
    while (reply.state === SearchState.SEARCHING) {
      notify(onSearching, reply);
      await limit.sleep(pollInterval);
      reply = await caller.call(RaceService.method.findRace, { ...request, existingOnly: true });
    }
    return reply.race;
  } catch (error) {
    if (hasReason(error, "ALREADY_IN_RACE") || hasReason(error, "INVALID_FIELD")) throw error;
    // Or the player would be matched into a race that they never see.
    const left = await channel.retrier
      .within({ timeoutMs: timeToCallOff }, (own) =>
        new Caller(channel, account, own).call(RaceService.method.leaveRace, { searchOnly: true }),
      )
      .catch(() => undefined);
    if (!left?.race) throw error;
    return left.race;
  }
}
