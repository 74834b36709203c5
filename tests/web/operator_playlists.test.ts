import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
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
  createPlaylist,
  follow,
  hostileName,
  lateWin,
  miss,
  namedPlayer,
  resign,
  seeHeading,
  win,
} from "./support/console";
import { tempFolder } from "./support/folder";
import { perchedBirds, serve } from "./support/server";

const daysFromNow = (days: number) =>
  new Date(Date.now() + days * 86_400_000).toISOString().replace(/\.\d+/, "");

test("a cup shows its drop-out and results, and is closed and verified", async (t) => {
  const server = await serve(t, perchedBirds(3));
  const fixed = { levelIds: server.ids };
  await createPlaylist(server, { name: "cup", title: hostileName, fixed, format: { tries: 1 } });
  const careers = {
    Winner: [lateWin, lateWin, lateWin],
    Loser: [win, miss],
    Quitter: [win, resign],
    Sleeper: [win, win],
  };
  for (const [name, moves] of Object.entries(careers))
    await (await namedPlayer(server, name)).moves("cup", ...moves);

  const page = await signInAsOperator(t, server, "playlists", smallPhone);
  await page.getByRole("row", { name: /Open.*A fixed list of 3 levels/ }).waitFor();
  await assertAccessible(page);
  await follow(page, hostileName);
  await see(page, "1 for each level");
  await seeStat(page, "Most stop at", "Level 2");
  assert.deepEqual(await page.locator(".drop-out .note").allInnerTexts(), [
    "4 reached it",
    "4 reached it · 1 ran out of tries · 1 resigned",
    "2 reached it · 1 left it unfinished",
  ]);
  await see(page, "Not settled");
  await page.getByRole("row", { name: /^1\s*Winner\s*Flagged/ }).waitFor();
  await assertAccessible(page);

  // A dialog goes with its view.
  await press(page, "Close");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await follow(page, hostileName);
  await press(page, "Close");
  assert.match(await confirm(page, "Close for good"), /cannot be undone/);
  await seeHeading(page, /Closed$/);
  await press(page, "Verify the board");
  await see(page, "4 entries checked, and 0 failed");

  await follow(page, "Boards");
  await see(page, "birds.all-time");
  await assertAccessible(page);
  await follow(page, "birds.playlist.cup");
  await page.getByRole("row", { name: "Winner" }).getByRole("button", { name: "Void" }).click();
  await confirm(page, "Void");
  await page.getByRole("row", { name: /^1\s*Sleeper/ }).waitFor();
  await assertAccessible(page);
  await follow(page, "Watch");
  await seeHeading(page, "Sleeper");

  // The log undoes a void that stands, once.
  await page.goto("/admin#/audit");
  await press(page, "Restore");
  assert.match(await confirm(page, "Restore"), /run of Winner/);
  await see(page, "Restored a run");
  assert.equal(await page.getByRole("button", { name: "Restore" }).count(), 0);
});

test("periods are previewed, and a level is replaced only before its period opens", async (t) => {
  const server = await serve(t, perchedBirds(3));
  const [first, second, spare = ""] = server.ids;
  const fixed = { levelIds: [first, second] };
  await createPlaylist(server, { name: "soon", fixed, startTime: daysFromNow(2) });
  const startTime = daysFromNow(-15);
  await createPlaylist(server, { name: "weekly", fixed, startTime, repeat: "REPEAT_WEEKLY" });

  const page = await signInAsOperator(t, server, "playlist/birds/soon", smallPhone);
  await see(page, "has not opened");
  await follow(page, "Preview its levels");
  await page.getByRole("img", { name: "The level" }).first().waitFor();
  await assertAccessible(page);
  await press(page, "Replace");
  assert.match(await confirm(page, "Replace", { "new level's id": "wrong" }), /level 2 of soon/);
  await see(page, "no level of birds has the id");
  await confirm(page, "Replace", { "new level's id": spare });
  await page.getByRole("row", { name: spare }).waitFor();
  const { playlist } = await server.call("AdminService/GetPlaylist", { name: "soon" });
  assert.deepEqual(playlist.fixed.levelIds, [first, spare]);

  await page.goto("/admin#/playlist/birds/weekly");
  await follow(page, "Earlier");
  await see(page, /^Settled$/);
  await assertAccessible(page);
  await page.getByLabel("The period of").fill(daysFromNow(-12).slice(0, 10));
  await press(page, "Go");
  await page.waitForURL(`**/weekly/${startTime.slice(0, 10)}`);
  await see(page, "Nobody has played in this period");
  assert.equal(await page.getByRole("link", { name: "Earlier" }).count(), 0);
  await follow(page, "Preview its levels");
  await see(page, "can no longer be replaced");
  assert.equal(await page.getByRole("button", { name: "Replace" }).count(), 0);
});

test("after a fix to a game, its board fails and is mended, and a crash is shown", async (t) => {
  const folder = tempFolder(t);
  const [program, fixed] = [join(folder, "sums.cjs"), join(folder, "fixed")];
  const script = `#!/usr/bin/env node
    require(${JSON.stringify(resolve("tests/programs/sums.cjs"))})({
      get lenient() { return !require("node:fs").existsSync(${JSON.stringify(fixed)}); },
    });`;
  writeFileSync(program, script, { mode: 0o755 });
  const level = { custom: { gameName: "sums", text: "5" } };
  const server = await serve(t, [level], "--game-program", program);
  const say = async (name: string, text: string) => {
    const player = await namedPlayer(server, name);
    const { turn } = (await player.call("PlayService/GetCurrentLevel", { gameName: "sums" }))
      .progress;
    const move = { custom: { text } };
    await player.call("PlayService/SubmitMove", { gameName: "sums", turn, move });
  };
  await say("Honest", "5");
  await say("Exploiter", "5 0");
  writeFileSync(fixed, "");

  const page = await signInAsOperator(t, server, "board/sums.all-time", smallPhone);
  await press(page, "Verify the board");
  await see(page, "2 entries checked, and 1 failed");
  await assertAccessible(page);
  await press(page, "Void those that fail");
  await confirm(page, "Void those that fail");
  await page.getByRole("row", { name: "Exploiter" }).waitFor({ state: "detached" });
  await see(page, "Honest");

  await assert.rejects(say("Breaker", "crash"));
  await follow(page, "Server");
  await see(page, "Last failure");
  await follow(page, "Levels");
  await see(page, "This game draws no pictures");
});
