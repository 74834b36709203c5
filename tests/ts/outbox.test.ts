import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { customMove, type Delivery } from "@stonecutter/client";
import { Code, Game, Mode } from "@stonecutter/client/messages";
import { folderStore } from "@stonecutter/client/node";
import { tempFolder } from "../web/support/folder";
import { answer, hangUp, loseReply, passOn } from "../web/support/proxy";
import { perchedBirds } from "../web/support/server";
import { abandon, waiting } from "./support/outbox";
import { birds, gridlockLevels, miss, scene, studio, turnOf, withGridlock } from "./support/scene";

for (const arrived of [false, true]) {
  test(`a move counts once if its process is killed ${arrived ? "after" : "before"} it arrives`, async (t) => {
    const { proxy, newClient } = await scene(t);
    const folder = join(tempFolder(t), "saves", "player");
    const game = spawn(
      process.execPath,
      [join(studio, "tests/doomed.mjs"), proxy.baseUrl, folder],
      { stdio: "inherit" },
    );
    proxy.plan("SubmitMove", async ({ ask }) => {
      if (arrived) await ask();
      game.kill("SIGKILL");
    });
    assert.deepEqual(await once(game, "exit"), [null, "SIGKILL"]);
    const modes = readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777);
    assert.deepEqual(modes, [0o600, 0o600, 0o600]);

    const client = newClient({ store: folderStore(folder) });
    const deliveries = await client.flushOutbox();
    assert.deepEqual(
      deliveries.map(({ reply }) => reply?.replayed),
      [arrived],
    );
    assert.deepEqual(await client.flushOutbox(), []);
    assert.equal(await turnOf(client), 2);
  });
}

test("a move made while starting offline is delivered before the next level is given", async (t) => {
  const { proxy, newClient, newPlayer } = await scene(t);
  const { store } = await newPlayer();
  proxy.usually = hangUp;
  const offline = newClient({ store, timeoutMs: 200 });
  const failures = await Promise.allSettled([offline.signIn(), offline.play.submitMove(miss(1))]);
  assert.deepEqual(
    failures.map(({ status }) => status),
    ["rejected", "rejected"],
  );

  proxy.usually = passOn;
  const told: Delivery[] = [];
  const client = newClient({ store, onDelivery: (delivery) => told.push(delivery) });
  await client.play.getCurrentLevel({ gameName: "birds", mode: Mode.DAILY });
  assert.equal(await waiting(store), 1);
  const { progress } = await client.play.getCurrentLevel({ game: Game.BIRDS, mode: Mode.ENDLESS });
  assert.equal(progress?.turn, 2);
  assert.deepEqual(
    told.map(({ request, reply }) => [request.turn, reply?.outcome?.won]),
    [[1, false]],
  );
});

test("a waiting move is not taken back by another for its turn", async (t) => {
  const { newPlayer } = await scene(t);
  const { client, store } = await newPlayer();
  await abandon(client, miss(1, 111));
  await assert.rejects(client.play.submitMove(miss(1, 222)), { reason: "STALE_TURN" });
  const { moves } = await client.play.listMoves(birds);
  assert.deepEqual(
    moves.map(({ move }) => move?.kind.case === "shot" && move.kind.value.vx),
    [111],
  );
  assert.equal(await waiting(store), 0);
});

test("calls that are started together arrive in order, through a lost reply", async (t) => {
  const { proxy, newPlayer } = await scene(t);
  const { client } = await newPlayer({
    onDelivery: () => assert.fail("no move outlasted its call"),
  });
  proxy.plan("SubmitMove", loseReply);
  const [before, first, second, after] = await Promise.all([
    turnOf(client),
    client.play.submitMove(miss(1)),
    client.play.submitMove(miss(2)),
    turnOf(client),
  ]);
  assert.deepEqual([before, first.replayed, second.replayed, after], [1, true, false, 3]);
});

test("a move waits for the player who made it", async (t) => {
  const { newClient } = await scene(t);
  const client = newClient();
  const [own, other] = ["the secret of one player", "the secret of the other"];
  await client.signIn({ deviceSecret: own });
  await turnOf(client);
  await abandon(client, miss(1));
  await client.signIn({ deviceSecret: other });
  assert.deepEqual([await turnOf(client), await client.flushOutbox()], [1, []]);
  await client.signIn({ deviceSecret: own });
  assert.equal(await turnOf(client), 2);
});

test("a move leaves when the server refuses it, and stays when a proxy does", async (t) => {
  const { proxy, newPlayer } = await scene(t);
  const { client, store } = await newPlayer();
  proxy.plan("SubmitMove", answer(403));
  await assert.rejects(client.play.submitMove(miss(1)), { code: Code.PERMISSION_DENIED });
  await abandon(client, miss(2, 99_999));
  await store.set(
    (await store.keys()).find((key) => key.startsWith("outbox.1."))?.replace("1", "3") ?? "",
    "{damaged",
  );
  const deliveries = await client.flushOutbox();
  assert.deepEqual(
    deliveries.map(({ error }) => error?.reason),
    [undefined, "INVALID_FIELD"],
  );
  assert.equal(await waiting(store), 0);
});

test("the outbox holds 64 moves, and another player's give way", async (t) => {
  const { newPlayer } = await scene(t);
  const { client, store } = await newPlayer();
  for (let turn = 1; turn <= 64; ++turn) await abandon(client, miss(turn));
  await abandon(client, miss(64));
  await assert.rejects(client.play.submitMove(miss(65)), { code: Code.RESOURCE_EXHAUSTED });
  await client.signOut();
  await client.signIn();
  await turnOf(client);
  assert.equal((await client.play.submitMove(miss(1))).progress?.turn, 2);
  assert.equal(await waiting(store), 63);
});

test("a try of 16 KiB is kept and delivered, however much JSON would swell it", async (t) => {
  const { newClient, newPlayer } = await scene(
    t,
    [...perchedBirds(1), ...gridlockLevels(2)],
    ...withGridlock,
  );
  const { client, store } = await newPlayer({ store: folderStore(tempFolder(t)) });
  const tryOf = (size: number) => ({
    gameName: "gridlock",
    turn: 1,
    move: customMove("C-1 B+2 A+4".padEnd(size, "\v")),
  });
  await client.play.getCurrentLevel({ gameName: "gridlock" });
  await assert.rejects(client.play.submitMove(tryOf(20_000)), {
    code: Code.INVALID_ARGUMENT,
    message: /16 KiB/,
  });
  await abandon(client, tryOf(16_384));
  const deliveries = await newClient({ store }).flushOutbox();
  assert.deepEqual(
    deliveries.map(({ reply, error }) => error ?? reply.outcome?.won),
    [true],
  );
});

test("a move that cannot be stored is not sent", async (t) => {
  const { proxy, newPlayer } = await scene(t);
  const { client, store } = await newPlayer();
  store.set = () => Promise.reject(new Error("the disk is full"));
  await assert.rejects(client.play.submitMove(miss(1)), {
    code: Code.FAILED_PRECONDITION,
    message: /disk is full/,
  });
  assert.equal(proxy.calls("SubmitMove").length, 0);
});

test("a folder takes any key, and clears away only what a kill has left", async (t) => {
  const folder = tempFolder(t);
  const store = folderStore(folder);
  await store.set("../a/b", "c");
  assert.deepEqual([await store.get("../a/b"), await store.get("other")], ["c", undefined]);
  const [old, recent] = [`${"0".repeat(16)}.partial`, `${"1".repeat(16)}.partial`];
  for (const name of [old, recent, "100%.json"]) writeFileSync(join(folder, name), "");
  utimesSync(join(folder, old), 0, 0);
  assert.deepEqual(await store.keys(), ["../a/b"]);
  await store.delete("../a/b");
  assert.deepEqual(readdirSync(folder).sort(), ["100%.json", recent]);
});
