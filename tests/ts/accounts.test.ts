import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryStore } from "@stonecutter/client";
import { Code, Mode } from "@stonecutter/client/messages";
import { hangUp, loseReply, passOn } from "../web/support/proxy";
import { identityProvider } from "./support/identity";
import { birds, miss, scene, turnOf } from "./support/scene";

const nobody = { code: Code.UNAUTHENTICATED, message: /call signIn/ };
const gone = { reason: "UNKNOWN_DEVICE" };
const daily = { ...birds, mode: Mode.DAILY };

test("only a sign-in makes a player, and only one, even if its reply is lost", async (t) => {
  const { proxy, newClient } = await scene(t);
  const store = memoryStore();
  const client = newClient({ store });
  assert.equal(await client.currentPlayer(), undefined);
  await assert.rejects(client.players.getPlayer({}), nobody);
  assert.ok(!("signIn" in client.players || "linkIdentity" in client.players));

  const lost = new AbortController();
  proxy.plan("SignIn", async (passing) => {
    await loseReply(passing);
    lost.abort();
  });
  await assert.rejects(client.signIn({ displayName: "First" }, lost), { code: Code.CANCELED });
  const restarted = newClient({ store });
  const [one, two, { player }] = await Promise.all([
    restarted.signIn({ displayName: "Second" }),
    restarted.signIn(),
    restarted.players.getPlayer({}),
  ]);
  assert.deepEqual(one, { player: { id: player?.id, displayName: "First" }, created: false });
  assert.deepEqual(two, one);
});

test("a client starts offline as its last player, under their latest name", async (t) => {
  const { proxy, newClient, newPlayer } = await scene(t);
  const { client, store, player } = await newPlayer();
  await client.players.updatePlayer({ displayName: "Renamed" });
  proxy.usually = hangUp;
  assert.deepEqual(await newClient({ store }).currentPlayer(), {
    id: player.id,
    displayName: "Renamed",
  });
});

test("a store with only a secret, or with a damaged player, finds its player", async (t) => {
  const { newClient } = await scene(t);
  const deviceSecret = "the studio's own secret";
  const { player } = await newClient().signIn({ deviceSecret });
  for (const damage of [undefined, "", "null", '{"id": 7}']) {
    const store = memoryStore();
    await store.set("secret", JSON.stringify(deviceSecret));
    if (damage !== undefined) await store.set("player", damage);
    assert.deepEqual(await newClient({ store }).currentPlayer(), player);
  }
});

test("calls share one renewal of a token that has ended", async (t) => {
  const { proxy, newPlayer } = await scene(t);
  const { client, player } = await newPlayer();
  await client.players.signOutEverywhere({});
  const replies = await Promise.all([1, 2, 3].map(() => client.players.getPlayer({})));
  assert.deepEqual(
    replies.map((reply) => reply.player?.id),
    [player.id, player.id, player.id],
  );
  assert.equal(proxy.calls("SignIn").length, 2);
});

test("a renewal neither brings a deleted player back nor becomes another", async (t) => {
  const { newClient, newPlayer } = await scene(t);
  const { client, store, player } = await newPlayer();
  const tab = newClient({ store });
  await tab.players.deletePlayer({});
  assert.deepEqual(await store.keys(), []);
  const next = await tab.signIn();
  assert.ok(next.created && next.player.id !== player.id);
  await turnOf(tab);

  await assert.rejects(client.play.submitMove(miss(1)), gone);
  await assert.rejects(client.play.submitMove(miss(1)), nobody);
  assert.deepEqual(await client.signIn(), { player: next.player, created: false });
  assert.equal(await turnOf(client), 1);
});

test("a secret that has since made another player renews nothing", async (t) => {
  const { newClient } = await scene(t);
  const deviceSecret = "a secret that is used twice";
  const [first, second] = [newClient(), newClient()];
  await first.signIn({ deviceSecret });
  await second.signIn({ deviceSecret });
  await second.players.deletePlayer({});
  await second.signIn({ deviceSecret });
  await assert.rejects(first.players.getPlayer({}), gone);
});

test("a link code changes the player only if it works, and calls behind it wait", async (t) => {
  const { proxy, newClient, newPlayer } = await scene(t);
  const [phone, laptop] = [await newPlayer(), await newPlayer()];
  await assert.rejects(laptop.client.signInWithLinkCode(""), { field: "linkCode" });
  await Promise.all([
    assert.rejects(laptop.client.signInWithLinkCode("7GQK4-M2XWD"), {
      reason: "LINK_CODE_INVALID",
    }),
    assert.rejects(laptop.client.play.submitMove(miss(1)), /sign-in ahead of this call failed/),
  ]);
  assert.deepEqual((await newClient(laptop).signIn()).player, laptop.player);

  const { linkCode } = await phone.client.players.createLinkCode({});
  proxy.plan("SignIn", loseReply);
  const [, behind] = await Promise.all([
    laptop.client.signInWithLinkCode(linkCode),
    laptop.client.players.getPlayer({}),
  ]);
  assert.equal(behind.player?.id, phone.player.id);
  assert.deepEqual((await newClient(laptop).signIn()).player, phone.player);

  await phone.client.players.signOutEverywhere({});
  const secret = await laptop.store.get("secret");
  assert.ok((await newClient(laptop).signIn()).created);
  assert.notEqual(await laptop.store.get("secret"), secret);
});

test("signing out needs no network, and ends a sign-in that waits for one", async (t) => {
  const { proxy, newClient, newPlayer } = await scene(t);
  const { store } = await newPlayer();
  proxy.usually = hangUp;
  const client = newClient({ store, timeoutMs: Infinity });
  await Promise.all([assert.rejects(client.signIn(), { code: Code.CANCELED }), client.signOut()]);
  assert.deepEqual(await store.keys(), []);
  proxy.usually = passOn;
  await assert.rejects(client.players.getPlayer({}), nobody);
});

test("an identity is renewed with a fresh token, and only as its own player", async (t) => {
  const provider = identityProvider(t);
  const { newClient, newPlayer } = await scene(t, undefined, ...provider.flags);
  let subject: string | undefined = "one";
  let outages = 0;
  const identityToken = async () => {
    if (outages-- > 0) throw new Error("offline");
    return subject && provider.tokenOf(subject);
  };
  const { client, store, player: guest } = await newPlayer({ identityToken });
  const { player, created } = await client.signInWithIdentity({ displayName: "Known" });
  assert.deepEqual([created, player.displayName], [true, "Known"]);

  await client.players.signOutEverywhere({});
  outages = 1;
  assert.ok((await client.play.getCurrentLevel(daily)).progress?.level);
  assert.deepEqual((await newClient({ store, identityToken }).signIn()).player, player);

  await client.players.signOutEverywhere({});
  subject = undefined;
  await assert.rejects(client.players.getPlayer({}), /identityToken option/);
  subject = "another";
  await assert.rejects(client.players.getPlayer({}), gone);
  assert.ok((await newClient({ identityToken }).signInWithIdentity()).created);
  await assert.rejects(client.players.getPlayer({}), gone);

  await client.signOut();
  assert.deepEqual((await client.signIn()).player, guest);
  await assert.rejects(newClient({ identityToken: () => "forged" }).signInWithIdentity(), {
    reason: "IDENTITY_INVALID",
  });
});

test("a guest who links an identity keeps their progress, and stays known", async (t) => {
  const provider = identityProvider(t);
  const { proxy, newClient, newPlayer } = await scene(t, undefined, ...provider.flags);
  let token: string | undefined = "forged";
  const identityToken = () => token;
  const { client, store, player } = await newPlayer({ identityToken });
  await client.play.submitMove(miss(1));
  await assert.rejects(client.linkIdentity(), { reason: "IDENTITY_INVALID" });
  await assert.rejects(client.play.getCurrentLevel(daily), { reason: "IDENTITY_REQUIRED" });

  token = provider.tokenOf("one");
  proxy.plan("LinkIdentity", loseReply);
  assert.deepEqual(await client.linkIdentity(), player);
  assert.ok((await client.play.getCurrentLevel(daily)).progress);
  assert.equal(proxy.calls("SignIn").length, 1);
  assert.ok((await newClient({ store, identityToken }).play.getCurrentLevel(daily)).progress);

  const other = await newPlayer({ identityToken });
  await assert.rejects(other.client.linkIdentity(), { reason: "IDENTITY_IN_USE" });
  assert.deepEqual(
    (await newClient({ store: other.store, identityToken }).signIn()).player,
    other.player,
  );
  token = provider.tokenOf("another");
  await assert.rejects(client.linkIdentity(), { reason: "ALREADY_LINKED" });

  // With nobody signed in at the provider, the secret still opens what needs no identity.
  token = undefined;
  const alone = newClient({ store, identityToken });
  assert.equal(await turnOf(alone), 2);
  await assert.rejects(alone.play.getCurrentLevel(daily), { reason: "IDENTITY_REQUIRED" });
  token = provider.tokenOf("one");
  await client.players.signOutEverywhere({});
  assert.ok((await client.play.getCurrentLevel(daily)).progress);
});
