import assert from "node:assert/strict";
import type { Client, Store } from "@stonecutter/client";
import { Code } from "@stonecutter/client/messages";

export const waiting = async (store: Store) =>
  (await store.keys()).filter((key) => key.startsWith("outbox.")).length;

/** Leaves a move in the outbox, unsent. */
export const abandon = (client: Client, move: Parameters<Client["play"]["submitMove"]>[0]) =>
  assert.rejects(client.play.submitMove(move, { signal: AbortSignal.abort() }), {
    code: Code.CANCELED,
  });
