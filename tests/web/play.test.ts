import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, phone, playerOf, press, see, seeStat } from "./support/browser";
import { canvasOf, cut, miss, shoot } from "./support/input";
import { apiPlayer, easyLevels, perchedBirds, serve, solve } from "./support/server";
import { halfSquare, upright } from "./support/shapes";

test("a newcomer wins a level of birds by pulling at the right moment", async (t) => {
  const [level = {}] = easyLevels("birds", 1);
  const server = await serve(t, [level]);
  const page = await newPage(t, server);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto("/#/play/birds");
  await see(page, "Drag back from anywhere");
  const { shot } = solve(level);
  assert.equal(shot?.releaseTick, 120);
  await page.clock.runFor(1_008);
  const sent = page.waitForRequest(/SubmitMove/);
  await shoot(page, shot);
  const thrown = (await sent).postDataJSON().move.shot;
  assert.ok(
    Math.abs(thrown.releaseTick - 120) <= 1 && Math.abs(thrown.vx - shot.vx) <= 2,
    JSON.stringify(thrown),
  );
  await page.clock.resume();
  await see(page, "Level 2");
  const { score } = await (await playerOf(server, page)).progress("BIRDS");
  assert.ok(score > 0);
  await seeStat(page, "Score", score);
});

test("a run is resumed after a reload, lost, and begun again", async (t) => {
  const server = await serve(t, perchedBirds(3));
  const page = await newPage(t, server);
  await page.goto("/");
  await page.getByRole("link", { name: "Play Birds" }).click();
  await canvasOf(page);
  const player = await playerOf(server, page);
  await shoot(page, solve((await player.progress("BIRDS")).level).shot);
  await page.getByLabel("5 tries left").waitFor();
  await press(page, "Skip");
  await page.getByLabel("4 tries left").waitFor();
  const before = await player.progress("BIRDS");
  await page.reload();
  for (const left of ["4 tries", "3 tries", "2 tries", "1 try"]) {
    await page.getByLabel(`${left} left`).waitFor();
    await miss(page);
  }
  await page.getByRole("heading", { name: "Run over" }).waitFor();
  await see(page, "You are 1st of 1 this week");
  assert.deepEqual((await player.progress("BIRDS")).level, before.level);
  await press(page, "New run");
  await see(page, "Warm-up");
});

test("a finger cuts a shape on a phone, and a robot wins the next", async (t) => {
  const server = await serve(t, easyLevels("shapes", 3));
  const page = await newPage(t, server, phone);
  await page.goto("/#/play/shapes");
  await canvasOf(page);
  const player = await playerOf(server, page);
  for (let i = 0; i < 4; ++i) await player.play("SHAPES", solve);
  await page.reload();
  const { level } = await player.progress("SHAPES");
  await cut(page, level.shapes, solve(level).cuts?.lines);
  await see(page, "Level 6");
  await press(page, "Robot 1");
  await see(page, "Level 7");
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    phone.viewport.width,
  );
});

test("in a run a cut outlasts a reload, and starting over costs a try", async (t) => {
  const shapes = halfSquare;
  const server = await serve(t, [{ shapes }]);
  const page = await newPage(t, server);
  await page.goto("/#/play/shapes");
  await cut(page, shapes, [upright(0)]);
  await see(page, "Level 2");
  await cut(page, shapes, [upright(13_000)]);
  await see(page, "That line misses");
  await cut(page, shapes, [upright(8_000)]);
  await page.reload();
  await seeStat(page, "Cuts", "1 of 3");
  assert.equal(await page.getByRole("button", { name: "Undo" }).count(), 0);
  await press(page, "Start over");
  await page.getByRole("dialog").getByRole("button", { name: "Start over" }).click();
  await page.getByLabel("4 tries left").waitFor();
  await seeStat(page, "Cuts", "0 of 3");

  const player = await playerOf(server, page);
  for (let i = 0; i < 3; ++i) await player.play("SHAPES", () => ({ skip: {} }));
  await page.reload();
  await cut(page, shapes, [upright(8_000)]);
  await press(page, "Give up the last try");
  await see(page, "This counts as a miss, and ends the run.");
});

test("a lost connection is shown, and the move counts once when it returns", async (t) => {
  const server = await serve(t, perchedBirds(2));
  const page = await newPage(t, server);
  await page.goto("/#/play/birds");
  await canvasOf(page);
  const player = await playerOf(server, page);
  await page.route(/SubmitMove/, async (route) => {
    await route.fetch();
    await route.abort();
  });
  await shoot(page, solve((await player.progress("BIRDS")).level).shot);
  await see(page, "Connection lost");
  await page.unrouteAll({ behavior: "wait" });
  await see(page, "Level 2");
  await page.getByRole("alert").waitFor({ state: "hidden" });
  assert.equal((await player.progress("BIRDS")).turn, 2);

  // A stone that never reached the server is not taken back by reloading.
  await page.route(/SubmitMove/, (route) => route.abort());
  await miss(page);
  await see(page, "Connection lost");
  await page.goto("about:blank");
  await page.unrouteAll({ behavior: "wait" });
  await page.goto("/#/play/birds");
  await page.getByLabel("4 tries left").waitFor();

  // Another device moves first, and ends this one's token too.
  await player.play("BIRDS", () => ({ skip: {} }));
  await player.call("PlayerService/SignOutEverywhere", {});
  await miss(page);
  await see(page, "that move was not counted");
  await page.getByLabel("3 tries left").waitFor();
});

test("the daily challenge is played once, and its replays stay closed", async (t) => {
  const server = await serve(t, []);
  const page = await newPage(t, server);
  await page.goto("/#/daily/shapes");
  await see(page, "Level 1 of 10");
  const { level } = await (await playerOf(server, page)).progress("SHAPES", "DAILY");
  await cut(page, level.shapes, solve(level).cuts?.lines);
  await see(page, "Level 2 of 10");
  await press(page, "End run");
  await page.getByRole("dialog").getByRole("button", { name: "End run" }).click();
  await page.getByRole("link", { name: "You are 1st of 1 today" }).click();
  await see(page, "Today's replays open when the day ends");
  assert.equal(await page.getByRole("link", { name: "Watch" }).count(), 0);
});

test("a deleted player's stone is not thrown for the next player", async (t) => {
  const server = await serve(t, perchedBirds(1));
  const page = await newPage(t, server);
  await page.goto("/#/play/birds");
  await canvasOf(page);
  const first = await playerOf(server, page);
  await first.call("PlayerService/DeletePlayer", {});
  await page.route(/SubmitMove/, (route) => route.abort());
  await miss(page);
  await see(page, "Connection lost");
  await page.goto("about:blank");
  await page.unrouteAll({ behavior: "wait" });

  // The same level at the same turn, for a new player.
  await page.goto("/#/play/birds");
  await canvasOf(page);
  const second = await playerOf(server, page);
  await shoot(page, solve((await second.progress("BIRDS")).level).shot);
  await see(page, "Level 2");
  assert.equal((await second.progress("BIRDS")).turn, 2);

  await second.call("PlayerService/DeletePlayer", {});
  await miss(page);
  await see(page, "This player has been deleted");
});

test("a player, cuts and a move that release 1.0.0 stored are all taken up", async (t) => {
  const shapes = halfSquare;
  const server = await serve(t, [...perchedBirds(1), { shapes }]);
  const secret = "a secret from release 1.0.0";
  const player = await apiPlayer(server, secret);
  const playerId = (await player.call("PlayerService/GetPlayer", {})).player.id;
  const bird = (await player.progress("BIRDS")).level;
  const stone = (await player.progress("SHAPES")).level;
  const cuts = { lines: [upright(8_000)], rotation: 0, scale: 1000 };
  const localStorage = Object.entries({
    secret,
    "unfinished.1.1": { playerId, turn: 1, levelId: bird.id, move: solve(bird) },
    "unfinished.2.1": { playerId, turn: 1, levelId: stone.id, cuts },
  }).map(([name, value]) => ({ name: `stonecutter.${name}`, value: JSON.stringify(value) }));
  const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
  const page = await newPage(t, server, { storageState });

  await page.goto("/#/play/birds");
  await see(page, "Level 2");
  assert.equal((await player.progress("BIRDS")).turn, 2);
  await page.goto("/#/play/shapes");
  await seeStat(page, "Cuts", "1 of 3");
});
