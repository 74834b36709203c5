import { fromBinary, type MessageInitShape } from "@bufbuild/protobuf";
import type { Caller } from "../accounts/caller.js";
import { encode } from "../calls/encode.js";
import { notify } from "../calls/notify.js";
import { Queue } from "../calls/queue.js";
import { isWorthRetrying } from "../calls/retry.js";
import { StonecutterError } from "../error.js";
import {
  Code,
  Game,
  type GetCurrentLevelRequestSchema,
  type GetCurrentLevelResponse,
  Mode,
  PlayService,
  type SubmitMoveRequest,
  SubmitMoveRequestSchema,
  type SubmitMoveResponse,
} from "../messages.js";
import type { Outbox, PendingMove } from "./outbox.js";

/** A move that had waited in the outbox, and the server's reply or its refusal. */
export type Delivery =
  | { request: SubmitMoveRequest; reply: SubmitMoveResponse; error?: undefined }
  | { request: SubmitMoveRequest; reply?: undefined; error: StonecutterError };

type Asked = MessageInitShape<typeof GetCurrentLevelRequestSchema>;

// A try of 16 KiB, and the rest of its request.
const largestMove = 17 * 1024;

/** A copy, which the caller's later changes do not reach. */
export function checkedMove(
  given: MessageInitShape<typeof SubmitMoveRequestSchema>,
): SubmitMoveRequest {
  const bytes = encode(SubmitMoveRequestSchema, given);
  if (bytes.length <= largestMove) return fromBinary(SubmitMoveRequestSchema, bytes);
  const message = "the move is larger than any that the rules allow; a try may have 16 KiB";
  throw new StonecutterError(Code.INVALID_ARGUMENT, message, { field: "move" });
}

/**
 * Whether the server has had its say on the move itself, and not on the request that carried it or
 * on its sender. A move that it fails on would otherwise block its game for ever.
 */
function isVerdict(error: unknown): error is StonecutterError {
  if (!(error instanceof StonecutterError)) return false;
  const { reason, code, field } = error;
  const final = [Code.ABORTED, Code.FAILED_PRECONDITION, Code.INTERNAL].includes(code);
  const invalid = reason === "INVALID_FIELD" || (reason === "NOT_FOUND" && field === "playlist");
  return reason !== "" && (final || invalid) && !isWorthRetrying(error);
}

/** The same for two requests about the same progress, however they name it. */
function progressOf(request: Pick<Asked, "game" | "gameName" | "mode" | "playlist">): string {
  const { game = 0, gameName, mode, playlist = "" } = request;
  const implied = playlist ? Mode.PLAYLIST : Mode.ENDLESS;
  return `${gameName || Game[game]?.toLowerCase()} ${mode || implied} ${playlist}`;
}

/** Sends moves through the outbox. Calls about one progress reach the server in order. */
export class Moves {
  private readonly lanes = new Map<string, Queue>();
  /** Moves whose own call is under way, and will tell of the verdict. */
  private readonly claimed = new Set<{ key?: string }>();

  constructor(
    private readonly outbox: Outbox,
    private readonly onDelivery?: (delivery: Delivery) => void,
  ) {}

  async submit(caller: Caller, request: SubmitMoveRequest): Promise<SubmitMoveResponse> {
    const claim: { key?: string } = {};
    this.claimed.add(claim);
    const stored = this.outbox.add(caller.account.player.id, request).then((pending) => {
      claim.key = pending.key;
      return pending;
    });
    const sent = this.inLane(caller, progressOf(request), async () => {
      const pending = await stored;
      await this.deliverWaiting(caller, progressOf(request), pending);
      return this.send(caller, pending);
    });
    // Even a call that is canceled ends only when its move is safe.
    await Promise.allSettled([stored, sent]);
    this.claimed.delete(claim);
    await stored;
    const { reply, error } = await sent;
    if (error) throw error;
    return reply;
  }

  currentLevel(caller: Caller, request: Asked): Promise<GetCurrentLevelResponse> {
    return this.inLane(caller, progressOf(request), async () => {
      await this.deliverWaiting(caller, progressOf(request));
      return caller.call(PlayService.method.getCurrentLevel, request);
    });
  }

  async flush(caller: Caller): Promise<Delivery[]> {
    const waiting = await this.outbox.movesOf(caller.account.player.id);
    const deliveries: Delivery[] = [];
    for (const progress of new Set(waiting.map(({ request }) => progressOf(request))))
      deliveries.push(
        ...(await this.inLane(caller, progress, () => this.deliverWaiting(caller, progress))),
      );
    return deliveries;
  }

  async discard(playerId: string): Promise<void> {
    for (const pending of await this.outbox.movesOf(playerId)) await this.outbox.remove(pending);
  }

  private inLane<T>(
    { account, limit }: Caller,
    progress: string,
    job: () => Promise<T>,
  ): Promise<T> {
    const name = `${account.player.id} ${progress}`;
    const lane = this.lanes.get(name) ?? new Queue();
    this.lanes.set(name, lane);
    return lane.run(job, limit);
  }

  private async deliverWaiting(caller: Caller, progress: string, before?: PendingMove) {
    const deliveries: Delivery[] = [];
    for (const pending of await this.outbox.movesOf(caller.account.player.id)) {
      if (pending.key === before?.key) break;
      const claimed = [...this.claimed].some(({ key }) => key === pending.key);
      if (claimed || progressOf(pending.request) !== progress) continue;
      const delivery = await this.send(caller, pending);
      notify(this.onDelivery, delivery);
      deliveries.push(delivery);
    }
    return deliveries;
  }

  private async send(caller: Caller, pending: PendingMove): Promise<Delivery> {
    const { request } = pending;
    const delivery = await caller.call(PlayService.method.submitMove, request).then(
      (reply) => ({ request, reply }),
      (error) => (isVerdict(error) ? { request, error } : Promise.reject(error)),
    );
    // If this fails, the move is sent again, which the server takes as a retry.
    await this.outbox.remove(pending).catch(() => {});
    return delivery;
  }
}
