import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { Client, type ClientOptions, memoryStore } from "@stonecutter/client";
import { proxyTo } from "../../web/support/proxy";
import { type Level, perchedBirds, serve } from "../../web/support/server";

/** The folder outside the checkout in which scripts/test-ts has installed the package. */
export const studio = process.env.STUDIO ?? assert.fail("run this through scripts/test-ts");

export const birds = { gameName: "birds" };
export const miss = (turn: number, vx = 0) => ({
  ...birds,
  turn,
  move: { kind: { case: "shot" as const, value: { vx, vy: -12_000 } } },
});

export const withGridlock = ["--game-program", "build/bin/gridlock"];
/** Its one shortest win is "C-1 B+2 A+4", and any number of walls in the top row change nothing. */
export const gridlockLevels = (count: number): Level[] =>
  Array.from({ length: count }, (_, walls) => ({
    custom: {
      gameName: "gridlock",
      text: `${"x".repeat(walls).padEnd(6, "o")}ooooBoAAooBoooooBooooooooooCCo`,
    },
  }));

/** The real server, and clients that reach it through a proxy. */
export async function scene(t: TestContext, levels = perchedBirds(6), ...flags: string[]) {
  const server = await serve(t, levels, ...flags);
  const proxy = await proxyTo(t, server);
  const newClient = (options: Partial<ClientOptions> = {}) =>
    new Client({ baseUrl: proxy.baseUrl, store: memoryStore(), ...options });
  /** One who has been dealt a level of birds. */
  const newPlayer = async (options: Partial<ClientOptions> = {}) => {
    const { store = memoryStore() } = options;
    const client = newClient({ ...options, store });
    const { player } = await client.signIn();
    await client.play.getCurrentLevel(birds);
    return { client, store, player };
  };
  return { server, proxy, newClient, newPlayer };
}

export const turnOf = async (client: Client) =>
  (await client.play.getCurrentLevel(birds)).progress?.turn;

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}
