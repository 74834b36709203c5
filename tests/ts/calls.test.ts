import assert from "node:assert/strict";
import { getEventListeners, once } from "node:events";
import { test } from "node:test";
import { Client, memoryStore, StonecutterError } from "@stonecutter/client";
import { adminApi } from "@stonecutter/client/admin";
import { Code } from "@stonecutter/client/messages";
import { answer, hangUp, staySilent } from "../web/support/proxy";
import { perchedBirds, solve } from "../web/support/server";
import { birds, collect, miss, scene } from "./support/scene";

test("a call goes under the path's prefix, and names its client", async (t) => {
  const { proxy, newClient } = await scene(t);
  for (const baseUrl of [proxy.baseUrl, proxy.baseUrl.slice(0, -1), new URL(proxy.baseUrl)]) {
    const { games } = await newClient({ baseUrl }).levels.listGames({});
    assert.deepEqual(
      games.map(({ gameName }) => gameName),
      ["birds", "shapes"],
    );
  }
  assert.match(
    `${proxy.calls("ListGames")[0]?.asked.headers["user-agent"]}`,
    /^stonecutter-ts\/\d+\.\d+\.\d+$/,
  );
});

test("bad options are refused by name", () => {
  const store = memoryStore();
  for (const baseUrl of [
    "",
    "/api",
    "game.example:8080",
    "ftp://a.example",
    "http://a.example/?b",
    "http://a:b@c.example",
  ])
    assert.throws(() => new Client({ baseUrl, store }), /baseUrl must be/);
  const baseUrl = "http://127.0.0.1";
  assert.throws(() => new Client({ baseUrl, store, timeoutMs: 0 }), /timeoutMs must be/);
  assert.throws(() => new Client({ baseUrl, store, attemptTimeoutMs: NaN }), /attemptTimeoutMs/);
  // @ts-expect-error: a store is required.
  assert.throws(() => new Client({ baseUrl }), /needs a store/);
});

test("a refusal has the server's code, reason and field, and is not retried", async (t) => {
  const { proxy, newPlayer } = await scene(t);
  const { client } = await newPlayer();
  const error = await client.play.submitMove(miss(1, 99_999)).catch((error) => error);
  assert.ok(error instanceof StonecutterError);
  assert.deepEqual([error.code, error.reason], [Code.INVALID_ARGUMENT, "INVALID_FIELD"]);
  assert.match(error.field, /^move\.shot/);
  const unsendable = { code: Code.INVALID_ARGUMENT, reason: "" };
  await assert.rejects(client.play.submitMove(miss(1, 0.5)), { ...unsendable, message: /vx/ });
  await assert.rejects(client.play.listRuns({ ...birds, pageSize: NaN }), unsendable);
  assert.deepEqual([proxy.calls("SubmitMove").length, proxy.calls("ListRuns").length], [1, 0]);
});

test("a proxy's passing trouble is retried, and its lasting refusal is not", async (t) => {
  const { proxy, newClient } = await scene(t);
  const passing = [408, 429, 500, 502, 503, 504, 520, 524].map((status) => answer(status));
  const json = answer(503, { "content-type": "application/json" }, '{"message": "Unavailable"}');
  // The last is a captive portal.
  for (const meddler of [...passing, json, hangUp, answer(200)]) {
    const told: (Code | undefined)[] = [];
    proxy.plan("ListGames", meddler);
    await newClient({ onTrouble: (error) => told.push(error?.code) }).levels.listGames({});
    assert.deepEqual(told, [Code.UNAVAILABLE, undefined]);
  }
  for (const [status, code] of [
    [403, Code.PERMISSION_DENIED],
    [404, Code.UNIMPLEMENTED],
    [413, Code.UNKNOWN],
  ] as const) {
    proxy.plan("ListGames", answer(status));
    await assert.rejects(newClient().levels.listGames({}), {
      code,
      reason: "",
      message: new RegExp(`${status}`),
    });
  }
});

test("the delay that the server or a proxy asks for is kept", async (t) => {
  const { proxy, newClient } = await scene(
    t,
    [],
    "--rate-limit",
    "on",
    "--address-rate",
    "2",
    "--address-burst",
    "1",
  );
  const troubles: StonecutterError[] = [];
  const client = newClient({ onTrouble: (error) => error && troubles.push(error) });
  while (troubles.length === 0) await client.levels.listGames({});
  // A retry that came early would have been refused too.
  assert.deepEqual(
    troubles.map(({ reason }) => reason),
    ["RATE_LIMITED"],
  );

  proxy.plan("ListGames", answer(503, { "retry-after": "60" }));
  await assert.rejects(client.levels.listGames({}), {
    code: Code.UNAVAILABLE,
    retryDelayMs: 60_000,
  });
});

test("a silent attempt is given up for another, and a call ends at its deadline", async (t) => {
  const { proxy, newClient } = await scene(t);
  proxy.plan("ListGames", staySilent);
  const { games } = await newClient({ attemptTimeoutMs: 200 }).levels.listGames({});
  assert.equal(games.length, 2);
  proxy.usually = staySilent;
  const late = { code: Code.DEADLINE_EXCEEDED, message: /50 ms/ };
  await assert.rejects(newClient({ timeoutMs: 50 }).levels.listGames({}), late);
  await assert.rejects(newClient().signIn({}, { timeoutMs: 50 }), late);
});

test("a signal ends a call and its connection, and keeps no listener", async (t) => {
  const { proxy, newPlayer } = await scene(t);
  const { client } = await newPlayer();
  const screen = new AbortController();
  const api = client.withSignal(screen.signal);
  await api.players.getPlayer({});
  assert.equal(getEventListeners(screen.signal, "abort").length, 0);

  const closed = new Promise((resolve) =>
    proxy.plan("GetPlayer", ({ reply }) => {
      resolve(once(reply, "close"));
      screen.abort();
    }),
  );
  await assert.rejects(api.players.getPlayer({}), { code: Code.CANCELED });
  await closed;
  await assert.rejects(client.levels.listGames({}, { signal: screen.signal }), {
    code: Code.CANCELED,
  });
  assert.ok((await client.players.getPlayer({})).player);
});

test("an export's opening is retried, and its parts make the file", async (t) => {
  const { proxy, newClient } = await scene(t);
  const { boards } = newClient();
  proxy.plan("ExportBoard", answer(502));
  const parts = await collect(boards.exportBoard({ board: "birds.all-time" }));
  assert.match(parts.map(({ text }) => text).join(""), /^\{.*birds\.all-time.*\n$/s);
  await assert.rejects(collect(boards.exportBoard({ board: "nonsense" })), {
    reason: "INVALID_FIELD",
  });
});

test("a friends' board has only those asked for, at their ranks on the whole", async (t) => {
  const { newPlayer } = await scene(t, perchedBirds(1));
  const shot = solve(perchedBirds(1)[0] ?? {}).shot ?? {};
  const [first, second] = [await newPlayer(), await newPlayer()];
  for (const { client } of [first, second])
    await client.play.submitMove({
      ...birds,
      turn: 1,
      move: { kind: { case: "shot", value: shot } },
    });
  const { entries } = await first.client.boards.listEntries({
    board: "birds.all-time",
    playerIds: [second.player.id],
  });
  assert.deepEqual(
    entries.map(({ rank, playerId }) => [rank, playerId]),
    [[2, second.player.id]],
  );
});

test("an operator's calls carry the admin token", async (t) => {
  const { server } = await scene(t);
  const stats = (token: string) => adminApi({ baseUrl: server.url, token }).getCatalogueStats({});
  assert.equal((await stats(server.adminToken)).games.length, 2);
  await assert.rejects(stats("wrong"), { code: Code.UNAUTHENTICATED });
});
