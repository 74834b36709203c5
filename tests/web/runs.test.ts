import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  newPage,
  phone,
  playerOf,
  press,
  see,
  seeStat,
  smallPhone,
} from "./support/browser";
import { serveAt } from "./support/clock";
import { canvasOf, miss } from "./support/input";
import { perchedBirds, serve, solve } from "./support/server";

const [skip, resign] = [() => ({ skip: {} }), () => ({ resign: {} })];

test("a touch screen is told what things cost, and a double tap costs no more", async (t) => {
  const server = await serve(t, perchedBirds(4));
  const page = await newPage(t, server, smallPhone);
  await page.goto("/#/play/birds");
  await see(page, "Each miss takes a fifth off");
  await page.getByRole("button", { name: "Skip free" }).waitFor();
  const player = await playerOf(server, page);
  await player.play("BIRDS", solve);
  await page.reload();
  await see(page, "Every 5th win earns a robot");
  await assertAccessible(page);

  // What it says that a win is worth is what the server then pays.
  const worth = Number(/up to (\d+)/.exec(await page.locator(".stakes").innerText())?.[1]);
  const before = await player.progress("BIRDS");
  await player.play("BIRDS", solve);
  assert.equal((await player.progress("BIRDS")).score, before.score + worth);
  await page.reload();

  const box = await page.getByRole("button", { name: "Skip −1 try" }).boundingBox();
  assert.ok(box);
  await page.evaluate(() => {
    // The second tap lands as soon as the reply to the first has been read.
    const tapAgain = () =>
      setTimeout(() => document.querySelector<HTMLElement>(".actions button")?.click(), 100);
    new PerformanceObserver((_, observer) => {
      tapAgain();
      observer.disconnect();
    }).observe({ type: "resource" });
  });
  for (const _ of [1, 2]) await page.touchscreen.tap(box.x + 20, box.y + 20);
  await page.getByLabel("4 tries left").waitFor();
  await miss(page);
  await see(page, /One stone must bring down every.*That cost a try: 3 left/);
  for (const _ of [1, 2]) await player.play("BIRDS", skip);
  await page.reload();
  await see(page, "Last try: a miss ends the run");
  await press(page, "Rules");
  await see(page, "there is none on the last try");
  await assertAccessible(page);
  await press(page, "Close");
  await miss(page);
  await see(page, "A new personal best!");
  await assertAccessible(page);
  await press(page, "Keep trying, unscored");
  await see(page, "Unscored: this run is over");
});

test("home has Continue and the best score, which a worse run's end recalls", async (t) => {
  const server = await serve(t, perchedBirds(4));
  const page = await newPage(t, server, phone);
  await page.goto("/#/play/birds");
  await canvasOf(page);
  const player = await playerOf(server, page);
  for (const choose of [solve, solve]) await player.play("BIRDS", choose);
  const best = (await player.progress("BIRDS")).score;
  for (const choose of [resign, skip, solve]) await player.play("BIRDS", choose);
  await page.goto("/#/");
  await see(page, `Your best ${best}`);
  await page.getByRole("link", { name: "Continue Birds" }).tap();

  // A confirmation goes with its view.
  await press(page, "End run");
  await page.getByRole("dialog").waitFor();
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByRole("link", { name: "Continue Birds" }).tap();
  await press(page, "End run");
  await page.getByRole("dialog").getByRole("button", { name: "End run" }).tap();
  await see(page, `Your best is ${best}.`);
});

test("midnight shows the day's result before the new day", async (t) => {
  const server = await serveAt(t, "2027-03-09T23:00:00Z", []);
  const page = await newPage(t, server);
  await page.goto("/#/daily/shapes");
  await see(page, "Level 1 of 10");
  const player = await playerOf(server, page);
  const { turn, level } = await player.progress("SHAPES", "DAILY");
  const move = { game: "GAME_SHAPES", mode: "MODE_DAILY", turn, move: solve(level) };
  const { outcome } = await player.call("PlayService/SubmitMove", move);
  await page.goto("/#/you/shapes/daily");
  await see(page, "Still secret");
  assert.equal(await page.getByRole("link", { name: "Watch" }).count(), 0);
  await page.goBack();
  await see(page, "Level 2 of 10");

  server.setTime("2027-03-09T23:59:58Z");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await see(page, "The day is over");
  await page.getByRole("link", { name: "You are 1st of 1 that day" }).waitFor();
  assert.equal(await page.locator(".total").textContent(), `${outcome.points}`);
  await press(page, "Play the new day");
  await see(page, "Level 1 of 10");
  await seeStat(page, "Score", 0);
});
