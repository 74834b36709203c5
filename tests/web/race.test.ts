import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, newPage, playerOf, press, see, smallPhone } from "./support/browser";
import { serveAt } from "./support/clock";
import { cut } from "./support/input";
import { apiPlayer, easyLevels, serve, solve } from "./support/server";

const markup = "<b>Guest</b>";

async function leave(page: Page): Promise<void> {
  await press(page, "Leave");
  await page.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
}

test("two tabs race from a shared link, and see each other's progress", async (t) => {
  const server = await serve(t, easyLevels("shapes", 6));
  const host = await newPage(t, server);
  await host.goto("/#/races");
  await press(host, "Race your friends");
  assert.match(await host.getByLabel("Share this link").inputValue(), /\/#\/race\/\w{6}$/);
  const opened = host.context().waitForEvent("page");
  await host.getByRole("link", { name: "open a guest tab" }).click();
  const guest = await opened;
  await guest.getByLabel("Your name").fill(markup);
  await press(guest, "Join the race");
  await see(host, markup);
  await press(host, "Start the race");
  await see(guest, "Get ready");

  const player = await playerOf(server, guest);
  for (let beaten = 0; beaten < 5; ++beaten) {
    await see(guest, `Level ${beaten + 1} of 5`);
    const { level } = await player.progress("SHAPES", "RACE");
    await cut(guest, level.shapes, solve(level).cuts?.lines);
    const standing = host.locator("li", { hasText: markup });
    await standing.getByLabel(new RegExp(`^${beaten + 1} levels? beaten`)).waitFor();
    if (beaten === 1) await host.reload();
  }
  await see(guest, "Waiting for the others");
  await leave(host);
  await see(guest, "You won!");
  await see(host, "You came 2nd");
  await host.getByRole("link", { name: "Watch" }).click();
  await host.getByRole("heading", { name: markup }).waitFor();
  await see(host, /^Verified$/);
});

test("two searches meet in a rated race", async (t) => {
  const server = await serve(t, easyLevels("shapes", 6));
  const [first, second] = [await newPage(t, server), await newPage(t, server)];
  for (const page of [first, second]) {
    await page.goto("/#/races");
    await press(page, "Find a rated race");
  }
  await see(first, "Get ready");
  await leave(second);
  await first.locator("li, tr", { hasText: "left" }).waitFor();
});

test("canceling a search that has just been matched does not forfeit the race", async (t) => {
  const server = await serve(t, easyLevels("shapes", 6));
  const page = await newPage(t, server);
  await page.goto("/#/races");
  await press(page, "Find a rated race");
  await see(page, "Looking for a rival");
  // The page hears nothing more of its search.
  await page.route(/FindRace/, () => {});
  const rival = await apiPlayer(server, "the secret of a rival");
  const { race } = await rival.call("RaceService/FindRace", { game: "GAME_SHAPES" });
  await press(page, "Cancel");
  await page.waitForURL(new RegExp(race.code));
  const seen = await rival.call("RaceService/GetRace", {});
  assert.deepEqual(
    seen.race.racers.map((racer: { left: boolean }) => racer.left),
    [false, false],
  );
});

test("a reload ends a search, and says so", async (t) => {
  const server = await serve(t, easyLevels("shapes", 6));
  const page = await newPage(t, server);
  await page.goto("/#/races");
  await press(page, "Find a rated race");
  await see(page, "near your rating");
  await page.reload();
  await see(page, "Your search for a rated race has been canceled");
  const rival = await apiPlayer(server, "the secret of a rival");
  const { state } = await rival.call("RaceService/FindRace", { game: "GAME_SHAPES" });
  assert.equal(state, "SEARCH_STATE_SEARCHING");
});

test("a code may be pasted in any form, and a lobby that was walked out of is no bar", async (t) => {
  const server = await serve(t, easyLevels("shapes", 6));
  const host = await apiPlayer(server, "the secret of the host", "Host");
  const { code } = (await host.call("RaceService/CreateRace", { game: "GAME_SHAPES" })).race;
  const page = await newPage(t, server, { ...smallPhone, newcomer: true });
  await page.goto("/#/races");
  await press(page, "Race your friends");
  await see(page, "Waiting for a rival");
  await assertAccessible(page);
  const spaced = ` ${code.slice(0, 3)} ${code.slice(3)}`.toLowerCase();
  for (const typed of ["ZZZ ZZZ", spaced, `Join me! ${server.url}/#/race/${code}`]) {
    await page.goto("/#/races");
    await page.getByLabel("Have a code").fill(typed);
    await press(page, "Go");
    await see(page, typed === "ZZZ ZZZ" ? "No race has that code" : /^Host/);
    await assertAccessible(page);
  }
  await page.getByRole("link", { name: "Play the lesson first" }).tap();
  await press(page, "Skip");
  await press(page, "Join the race");
  await see(page, "Waiting for the host");
  await host.call("RaceService/LeaveRace", {});
  await see(page, "Host has left the race");
});

test("a draw is a draw for both, and a rematch is one press each", async (t) => {
  const server = await serveAt(t, "2027-03-09T12:00:00Z", easyLevels("shapes", 6));
  const pages = [await newPage(t, server, smallPhone), await newPage(t, server)];
  const [first, second] = pages as [Page, Page];
  for (const page of pages) {
    await page.goto("/#/races");
    await press(page, "Find a rated race");
  }
  for (const page of pages) await see(page, "Get ready");
  server.setTime("2027-03-09T12:10:00Z");
  for (const page of pages) await see(page, "It's a draw");
  await assertAccessible(first);
  assert.equal(await first.getByRole("link", { name: "Watch" }).count(), 0);
  await Promise.all(pages.map((page) => press(page, "Rematch")));
  for (const page of pages) await see(page, "Get ready");
  assert.equal(first.url(), second.url());
  await leave(second);
  await first.getByRole("listitem").getByText("left", { exact: true }).waitFor();
  await assertAccessible(first);
});

test("the first to finish can leave after a reload, and a deleted rival has no link", async (t) => {
  const server = await serveAt(t, "2027-03-09T12:00:00Z", easyLevels("shapes", 6));
  const page = await newPage(t, server);
  await page.goto("/#/races");
  await see(page, "Have a code");
  const [own, rival] = [
    await playerOf(server, page),
    await apiPlayer(server, "the secret of a rival"),
  ];
  const { race } = await own.call("RaceService/CreateRace", { game: "GAME_SHAPES", size: 2 });
  await rival.call("RaceService/JoinRace", { code: race.code });
  server.setTime("2027-03-09T12:01:00Z");
  for (const player of [rival, own, own, own, own, own]) {
    const { turn, level } = await player.progress("SHAPES", "RACE");
    await player.call("PlayService/SubmitMove", {
      game: "GAME_SHAPES",
      mode: "MODE_RACE",
      turn,
      move: solve(level),
    });
  }
  await page.goto(`/#/race/${race.code}`);
  await see(page, "You can leave now, and keep your place");
  await press(page, "Leave");
  await see(page, "Have a code");
  await rival.call("PlayerService/DeletePlayer", {});
  await page.goto("/#/you/shapes/race");
  await page.getByRole("row").getByRole("link", { name: "Race" }).click();
  await see(page, "You won!");
  await see(page, "A deleted player");
  assert.equal(await page.getByRole("link", { name: "Watch" }).count(), 1);
});
