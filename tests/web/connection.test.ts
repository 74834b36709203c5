import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { newPage, playerOf, press, see } from "./support/browser";
import { canvasOf, miss } from "./support/input";
import { answer, hangUp, type Passing, passOn, proxyTo, staySilent } from "./support/proxy";
import { apiPlayer, perchedBirds, serve, solve } from "./support/server";

/** A run with five tries, behind a proxy and under its prefix. */
async function runBehindProxy(t: TestContext) {
  const server = await serve(t, perchedBirds(3));
  const proxy = await proxyTo(t, server);
  const page = await newPage(t, server, { baseURL: proxy.baseUrl });
  await page.clock.install();
  await page.goto("./#/play/birds");
  await canvasOf(page);
  const player = await playerOf(server, page);
  await player.play("BIRDS", solve);
  await page.reload();
  await page.getByLabel("5 tries left").waitFor();
  return { server, proxy, page, player };
}

test("silence is told of within two seconds, and the stone then counts once", async (t) => {
  const { proxy, page, player } = await runBehindProxy(t);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5_000));
  proxy.usually = staySilent;
  const sent = page.waitForRequest(/SubmitMove/);
  await miss(page);
  await sent;
  await page.clock.fastForward(2_000);
  assert.equal(await page.getByRole("alert").textContent(), "Waiting for the connection…");
  proxy.usually = passOn;
  await page.clock.fastForward(3_000);
  await page.clock.resume();
  await page.getByLabel("4 tries left").waitFor();
  await page.getByRole("alert").waitFor({ state: "hidden" });
  assert.equal((await player.progress("BIRDS")).turn, 3);
});

test("a connection that is only slow is given longer", { timeout: 120_000 }, async (t) => {
  const { proxy, page } = await runBehindProxy(t);
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 5_000));
  const arrival = () => new Promise<Passing>((resolve) => proxy.plan("SubmitMove", resolve));
  const first = arrival();
  await miss(page);
  await first;
  const second = arrival();
  await page.clock.fastForward(5_000);
  await page.clock.resume();
  const { pass } = await second;
  proxy.usually = staySilent;
  await page.clock.fastForward(6_000);
  void pass();
  await page.getByLabel("4 tries left").waitFor();
});

test("a proxy's refusals are waited out, whatever their form", async (t) => {
  const { proxy, page, player } = await runBehindProxy(t);
  const json = { "content-type": "application/json" };
  proxy.plan("SubmitMove", answer(403, json, '{"message": "Forbidden"}'), answer(200));
  proxy.usually = answer(404);
  await miss(page);
  await see(page, "Connection lost");
  proxy.usually = passOn;
  await page.getByLabel("4 tries left").waitFor();
  assert.equal((await player.progress("BIRDS")).turn, 3);
});

test("a refusal that stops play is put in a player's words, with a way on", async (t) => {
  const { server, page, player } = await runBehindProxy(t);
  await server.call("AdminService/BanPlayer", { playerId: player.id });
  await press(page, "Skip");
  await page.locator(".overlay").getByText("This player is banned, and cannot play.").waitFor();
  await see(page, "Your move is kept");
  await server.call("AdminService/UnbanPlayer", { playerId: player.id });
  await press(page, "Try again");
  await page.getByLabel("4 tries left").waitFor();

  await page.goto("./#/races");
  await see(page, "Have a code");
  await player.call("PlayerService/DeletePlayer", {});
  await press(page, "Race your friends");
  await see(page, "This player has been deleted");
  await page.getByRole("link", { name: "Play Birds" }).waitFor();
});

test("a search that could not be called off leads to its race, whose stream may stall", async (t) => {
  const server = await serve(t, perchedBirds(6));
  const proxy = await proxyTo(t, server);
  const page = await newPage(t, server, { baseURL: proxy.baseUrl });
  await page.clock.install();
  await page.goto("./#/races");
  await page.getByRole("button", { name: "Find a rated race" }).first().click();
  await see(page, "near your rating");
  proxy.usually = hangUp;
  await press(page, "Cancel");
  await see(page, "Canceling…");
  const rival = await apiPlayer(server, "the secret of a rival", "Rival");
  await rival.call("RaceService/FindRace", { game: "GAME_BIRDS" });
  await page.clock.fastForward(11_000);
  proxy.usually = (passing) => passing.method === "WatchRace" || passing.pass();
  await see(page, "A rival was found");
  await page.getByRole("listitem").getByText("Rival").waitFor();
  await rival.call("RaceService/LeaveRace", {});
  await see(page, "Rival has left the race");
  // It was heard of before the client gave up on its one silent stream.
  const givenUp = proxy.calls("WatchRace").map(({ reply }) => reply.destroyed);
  assert.deepEqual(givenUp, [false]);
});
