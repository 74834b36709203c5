import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, playerOf, press, see } from "./support/browser";
import { cut } from "./support/input";
import { apiPlayer, easyLevels, serve, solve } from "./support/server";

const markup = "<b>Guest</b>";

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
  await press(host, "Leave");
  await host.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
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
  await press(second, "Leave");
  await second.getByRole("dialog").getByRole("button", { name: "Leave" }).click();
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
