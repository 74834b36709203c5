import assert from "node:assert/strict";
import { once } from "node:events";
import { type TestContext, test } from "node:test";
import { hasEnded } from "@stonecutter/client";
import { Code, SearchState } from "@stonecutter/client/messages";
import { answer } from "../web/support/proxy";
import { birds, collect, scene } from "./support/scene";

async function lobby(t: TestContext) {
  const { proxy, newPlayer } = await scene(t);
  const [{ client: host }, { client: guest }] = [await newPlayer(), await newPlayer()];
  const { race } = await host.races.createRace(birds);
  assert.ok(race);
  return { proxy, host, guest, code: race.code };
}

for (const streams of [true, false]) {
  test(`a watch gives each event once, ${streams ? "across broken streams and an ended token" : "where no stream gets through"}`, async (t) => {
    const { proxy, host, guest, code } = await lobby(t);
    if (!streams) proxy.plan("WatchRace", ...new Array(100).fill(answer(501)));
    const steps = [
      () => guest.races.joinRace({ code }),
      async () => {
        await host.players.signOutEverywhere({});
        await guest.races.leaveRace({});
      },
      async () => {
        await host.races.leaveRace({});
        // The watch must keep to its race, though the player is in another by now.
        await host.races.createRace(birds);
      },
    ];
    const seen = [];
    for await (const { number, kind } of host.races.watchRace({})) {
      seen.push(`${number} ${kind.case}`);
      for (const { reply } of proxy.calls("WatchRace")) reply.destroy();
      await steps.shift()?.();
    }
    assert.deepEqual(seen, ["1 joined", "2 joined", "3 left", "4 left", "5 result"]);
    assert.deepEqual(await collect(guest.races.watchRace({ code, afterEvent: 5 })), []);
  });
}

test("a race is followed, as it stands, to its end", async (t) => {
  const { proxy, host, guest, code } = await lobby(t);
  const steps = [
    () => guest.races.joinRace({ code }),
    () => guest.races.leaveRace({}),
    () => host.races.leaveRace({}),
  ];
  const seen = [];
  for await (const race of guest.races.followRace({ code })) {
    seen.push(hasEnded(race) ? "ended" : race.racers.length);
    await steps.shift()?.();
  }
  assert.deepEqual(seen, [1, 2, 1, "ended"]);
  assert.equal(proxy.calls("WatchRace").length, 1);
});

test("a watch hangs up when its reader stops, and reports what cannot be mended", async (t) => {
  const { proxy, host } = await lobby(t);
  let closed: Promise<unknown> | undefined;
  proxy.plan("WatchRace", ({ reply, pass }) => {
    closed = once(reply, "close");
    return pass();
  });
  for await (const _ of host.races.watchRace({})) break;
  assert.ok(await closed);

  const stop = new AbortController();
  await assert.rejects(
    async () => {
      for await (const _ of host.races.watchRace({}, stop)) stop.abort();
    },
    { code: Code.CANCELED },
  );
  await assert.rejects(collect(host.races.watchRace({ code: "7GQK4M" })), { reason: "NOT_FOUND" });
  proxy.usually = answer(502);
  await assert.rejects(collect(host.races.watchRace({}, { timeoutMs: 300 })), { reason: "" });
});

test("a canceled search is called off, unless a match came first", async (t) => {
  const { proxy, newPlayer } = await scene(t);
  const [{ client }, { client: rival }] = [await newPlayer(), await newPlayer()];
  const first = new AbortController();
  const search = client.races.searchForRace(birds, {
    signal: first.signal,
    onSearching: () => first.abort(),
  });
  await assert.rejects(search, { code: Code.CANCELED });
  assert.equal(
    (await client.races.findRace({ ...birds, existingOnly: true })).state,
    SearchState.ENDED,
  );

  const second = new AbortController();
  let matched: ReturnType<typeof rival.races.searchForRace> | undefined;
  proxy.plan("FindRace", async (passing) => {
    await passing.ask();
    matched = rival.races.searchForRace(birds).finally(() => second.abort());
  });
  const race = await client.races.searchForRace(birds, second);
  assert.ok(race?.rated);
  assert.equal(race.id, (await matched)?.id);
});
