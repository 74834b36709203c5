import { equals, fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { Queue } from "../calls/queue.js";
import { StonecutterError } from "../error.js";
import { Code, type SubmitMoveRequest, SubmitMoveRequestSchema } from "../messages.js";
import { randomHex } from "../random.js";
import type { JsonStore } from "../stores/store.js";

export interface PendingMove {
  key: string;
  request: SubmitMoveRequest;
}

const capacity = 64;

// Each move has a key of its own, so that tabs and processes never write over each other's.
const keyPattern = /^outbox\.(\d+)\.[\da-f]+\.(.+)$/;

/** Moves that the server has not yet judged, as they are stored. */
export class Outbox {
  private readonly additions = new Queue();

  constructor(private readonly store: JsonStore) {}

  /** The same move is kept once. */
  add(playerId: string, request: SubmitMoveRequest): Promise<PendingMove> {
    return this.additions.run(async () => {
      const own = await this.movesOf(playerId);
      const same = own.find((kept) => equals(SubmitMoveRequestSchema, kept.request, request));
      if (same) return same;
      const slots = await this.slots();
      if (slots.length >= capacity) {
        // A player who never comes back must not keep the others from playing.
        const oldest = slots.find((slot) => slot.playerId !== playerId);
        if (!oldest) {
          const message = `the outbox is full with ${capacity} moves; call flushOutbox`;
          throw new StonecutterError(Code.RESOURCE_EXHAUSTED, message);
        }
        await this.remove(oldest);
      }
      const key = `outbox.${(slots.at(-1)?.number ?? 0) + 1}.${randomHex(4)}.${playerId}`;
      await this.store.set(key, toJson(SubmitMoveRequestSchema, request));
      return { key, request };
    });
  }

  remove({ key }: { key: string }): Promise<void> {
    return this.store.delete(key);
  }

  /** Oldest first. */
  async movesOf(playerId: string): Promise<PendingMove[]> {
    const moves: PendingMove[] = [];
    for (const { key } of (await this.slots()).filter((slot) => slot.playerId === playerId)) {
      const json = (await this.store.get(key)) as JsonValue;
      try {
        moves.push({ key, request: fromJson(SubmitMoveRequestSchema, json) });
      } catch {
        // Another tab has just delivered it, or it is damaged and never can be.
        await this.remove({ key });
      }
    }
    return moves;
  }

  private async slots() {
    const slots = (await this.store.keys()).flatMap((key) => {
      const [, number, playerId] = keyPattern.exec(key) ?? [];
      return playerId ? [{ key, number: Number(number), playerId }] : [];
    });
    return slots.sort((a, b) => a.number - b.number);
  }
}
