import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  press,
  see,
  seeStat,
  signInAsOperator,
  smallPhone,
} from "./support/browser";
import {
  confirm,
  follow,
  hostileName,
  miss,
  namedPlayer,
  seeHeading,
  win,
} from "./support/console";
import { tempFolder } from "./support/folder";
import { perchedBirds, type Server, serve } from "./support/server";

const tiles = (page: Page) => page.locator(".tiles tbody tr");
const firstTileIs = (page: Page, id = "") => tiles(page).first().getByText(id).waitFor();

async function seePicture(page: Page, name: string) {
  const picture = page.getByRole("img", { name }).first();
  await picture.evaluate((image: HTMLImageElement) => image.decode());
}

async function stockOf(server: Server) {
  const { levels, reserved } = (await server.call("AdminService/GetCatalogueStats", {})).games[0];
  return { levels, reserved };
}

test("published levels are found, open or secret, and are withdrawn and brought back", async (t) => {
  const levels = perchedBirds(31);
  const server = await serve(t, levels.slice(1));
  const [first = ""] = server.ids;
  const secret = await server.call("AdminService/ImportLevels", {
    levels: [levels[0]],
    reserve: true,
  });
  const page = await signInAsOperator(t, server, "", smallPhone);
  let drawn = 0;
  page.on("request", (request) => request.url().endsWith("DrawLevel") && ++drawn);
  await follow(page, "Levels");
  await firstTileIs(page, server.ids.at(-1));
  await seePicture(page, "The level");
  assert.equal(await tiles(page).count(), 24);
  assert.ok(drawn < 6, `${drawn} pictures were fetched for one screen`);
  await assertAccessible(page);
  await press(page, "Show more");
  const oldest = page.getByRole("row", { name: first });
  await oldest.getByRole("button", { name: "Retire" }).click();
  assert.ok((await confirm(page, "Retire")).includes(first));
  await oldest.waitFor({ state: "detached" });

  await follow(page, "Just published");
  await firstTileIs(page, secret.results[0].id);
  await follow(page, secret.results[0].id);
  await see(page, "Players cannot see it yet");
  await press(page, "Retire");
  await confirm(page, "Retire");
  await see(page, /^Retired$/);
  await seePicture(page, "The solution");
  await assertAccessible(page);
  assert.deepEqual(await stockOf(server), { levels: 29, reserved: 0 });

  await follow(page, "Levels");
  for (const [filter, id] of [
    ["Retired", first],
    ["Retired from the reserve", secret.results[0].id],
  ]) {
    await page.getByLabel("Show").selectOption({ label: filter });
    await firstTileIs(page, id);
    await press(page, "Bring back");
    await confirm(page, "Bring back");
    await see(page, "There is no such level");
  }
  assert.deepEqual(await stockOf(server), { levels: 30, reserved: 1 });

  await page.getByLabel("A level's id").fill("nothing/like it");
  await press(page, "Find");
  await see(page, "No level has this id");
  await page.goBack();
  await page.getByLabel("A level's id").fill(` ${server.ids[3]} `);
  await press(page, "Find");
  const editor = page.getByRole("link", { name: "Open in the editor" });
  assert.equal(await editor.getAttribute("href"), `#/editor/birds/${server.ids[3]}`);
});

test("levels are sorted by how they play, and the plot's points lead to them", async (t) => {
  const server = await serve(t, perchedBirds(3));
  const [easy, hard] = server.ids;
  const playlist = { gameName: "birds", name: "two", fixed: { levelIds: [easy, hard] } };
  await server.call("AdminService/CreatePlaylist", { playlist });
  for (let i = 0; i < 6; ++i)
    await (await namedPlayer(server, `Player ${i}`)).moves("two", win, ...(i > 0 ? [miss] : []));
  const page = await signInAsOperator(t, server, `level/${hard}`, smallPhone);
  // The learner follows the moves in the background.
  const deadline = Date.now() + 60_000;
  while ((await server.call("AdminService/GetLevel", { id: hard })).stats.players < 5)
    assert.ok(Date.now() < deadline, "the learner has not caught up");
  await page.reload();
  await seeStat(page, "Players", 5);

  await follow(page, "Levels");
  for (const [label, id] of [
    ["Most played", easy],
    ["Most failed at first", hard],
    ["Learned: easiest", easy],
    ["Newest", server.ids[2]],
  ]) {
    await page.getByLabel("Sort by").selectOption({ label });
    await firstTileIs(page, id);
  }

  await follow(page, "Plot difficulty");
  await see(page, "Players have met 2 of 3 levels");
  await assertAccessible(page);
  const points = page.locator(".scatter circle:not(.ring)");
  const heights = await points.evaluateAll((all) => all.map((it) => Number(it.getAttribute("cy"))));
  await points.nth(heights.indexOf(Math.min(...heights))).tap({ force: true });
  await see(page, hard ?? "");
  await seeHeading(page, "A level of Birds");
});

test("a studio's game has pictures and replays, and its program's health is shown", async (t) => {
  const solution = { custom: { text: hostileName } };
  const level = { custom: { gameName: "echo", text: hostileName }, solution, difficulty: 10 };
  const folder = tempFolder(t);
  const program = join(folder, "echo.cjs");
  copyFileSync("tests/web/support/echo.cjs", program);
  const server = await serve(t, [level], "--game-program", program, "--game-processes", "1");
  const player = await namedPlayer(server, "Parrot");
  const asked = { gameName: "echo" };
  const { turn } = (await player.call("PlayService/GetCurrentLevel", asked)).progress;
  await player.call("PlayService/SubmitMove", { ...asked, turn, move: solution });

  const page = await signInAsOperator(t, server, "levels/echo", smallPhone);
  await seePicture(page, "The level");
  await follow(page, server.ids[0] ?? "");
  await see(page, hostileName);
  assert.equal(await page.getByRole("link", { name: "Open in the editor" }).count(), 0);
  await page.goto(`/admin#/player/${player.id}`);
  await follow(page, "Watch");
  await page.locator(".game .svg-picture").waitFor();
  await page.goto("/admin#/server");
  await seeHeading(page, /Answering$/);
  await seeStat(page, "Crashes", 0);

  // It crashes, and a bad deployment keeps it from starting again.
  writeFileSync(program, "#!/bin/sh\nexit 7\n");
  const crash = { ...asked, turn: turn + 1, move: { custom: { text: "crash" } } };
  await assert.rejects(player.call("PlayService/SubmitMove", crash));
  await press(page, "Refresh");
  await seeHeading(page, /Failing$/);
  await see(page, "status 7");
  await assertAccessible(page);
});
