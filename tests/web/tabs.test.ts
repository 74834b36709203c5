import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, newTab, playerOf, press, see, seeStat } from "./support/browser";
import { canvasOf, cut, miss, shoot } from "./support/input";
import { apiPlayer, perchedBirds, serve, solve } from "./support/server";
import { halfSquare, upright } from "./support/shapes";

const small = { viewport: { width: 640, height: 420 } };

test("a second tab follows the level and the tries, and its winning shot counts", async (t) => {
  const server = await serve(t, perchedBirds(4));
  const first = await newPage(t, server, small);
  await first.goto("/#/play/birds");
  await canvasOf(first);
  const player = await playerOf(server, first);
  const winningShot = async () => solve((await player.progress("BIRDS")).level).shot;
  const second = await newTab(first);
  await canvasOf(second);
  await shoot(first, await winningShot());
  await see(second, "Level 2");
  await see(first, "Level 2");
  await miss(first);
  await second.getByLabel("4 tries left").waitFor();
  await shoot(second, await winningShot());
  await see(first, "Level 3");

  // Another device is heard of as the player comes back to the tab.
  await player.play("BIRDS", () => ({ skip: {} }));
  await first.evaluate(() => dispatchEvent(new Event("focus")));
  await first.getByLabel("4 tries left").waitFor();
});

test("a cut in one tab is final in the other, and closes its confirmation only with a move", async (t) => {
  const server = await serve(t, [{ shapes: halfSquare }]);
  const first = await newPage(t, server, small);
  await first.goto("/#/play/shapes");
  await cut(first, halfSquare, [upright(0)]);
  await see(first, "Level 2");
  const second = await newTab(first);
  await seeStat(second, "Cuts", "0 of 3");
  await cut(first, halfSquare, [upright(8_000)]);
  await seeStat(second, "Cuts", "1 of 3");

  await press(second, "End run");
  await second.getByRole("dialog").waitFor();
  await press(first, "Skip");
  await second.getByRole("dialog").waitFor({ state: "detached" });
  await seeStat(second, "Cuts", "0 of 3");
});

test("other tabs follow a link code and a deletion", async (t) => {
  const server = await serve(t, perchedBirds(3));
  const other = await apiPlayer(server, "a secret of the other player", "Other");
  await other.play("BIRDS", solve);
  const playing = await newPage(t, server, small);
  await playing.goto("/#/play/birds");
  await see(playing, "Warm-up");
  const profile = await newTab(playing, "/#/you");
  const { linkCode } = await other.call("PlayerService/CreateLinkCode", {});
  await profile.getByLabel("Or enter a code").fill(` ${linkCode.toLowerCase().replace("-", " ")} `);
  await press(profile, "Use code");
  await press(profile, "Switch");
  await see(playing, "Level 2");
  await press(playing, "Skip");
  await playing.getByLabel("4 tries left").waitFor();
  assert.equal((await other.progress("BIRDS")).turn, 3);

  await press(profile, "Delete my player");
  await press(profile, /^Delete$/);
  await playing.getByRole("link", { name: "Play Birds" }).waitFor();
  assert.equal(await playing.evaluate(() => localStorage.getItem("stonecutter.secret")), null);
});

test("seven tabs follow one race, though a browser has six connections", async (t) => {
  const server = await serve(t, perchedBirds(6));
  const host = await apiPlayer(server, "the secret of the host", "Host");
  const { race } = await host.call("RaceService/CreateRace", { game: "GAME_BIRDS" });
  const first = await newPage(t, server, small);
  await first.goto(`/#/race/${race.code}`);
  await see(first, "Host");
  const tabs = [first];
  while (tabs.length < 7) {
    const tab = await newTab(first);
    await see(tab, "Host");
    tabs.push(tab);
  }
  const rival = await apiPlayer(server, "the secret of a rival", "Latecomer");
  await rival.call("RaceService/JoinRace", { code: race.code });
  for (const tab of tabs) await see(tab, "Latecomer");
});
