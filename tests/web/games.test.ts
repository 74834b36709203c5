import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { newPage, press, see } from "./support/browser";
import { apiPlayer, perchedBirds, serve, solve } from "./support/server";

const refusal = "This page does not have that game";

/** Has the replies to these calls tell of another game wherever they tell of birds. */
async function disguiseBirds(page: Page, calls: RegExp, game: string | number) {
  await page.route(calls, async (route) => {
    const response = await route.fetch();
    const body = (await response.text())
      .replaceAll('"GAME_BIRDS"', JSON.stringify(game))
      .replaceAll('"gameName":"birds"', '"gameName":"chess"');
    await route.fulfill({ response, body });
  });
}

test("an address with a game that the page lacks opens no other game", async (t) => {
  const server = await serve(t, perchedBirds(1));
  const page = await newPage(t, server);
  for (const view of ["play", "daily", "playlist", "practice", "learn"]) {
    await page.goto("about:blank");
    await page.goto(`/#/${view}/chess`);
    await see(page, refusal);
  }
});

// JSON gives an enum's value by name or by number, and the client reads the two differently.
for (const game of ["GAME_CHESS", 99]) {
  test(`runs, races and stock of game ${game} pass as no other`, async (t) => {
    const server = await serve(t, perchedBirds(6));
    const player = await apiPlayer(server, "a secret of the first player");
    await player.play("BIRDS", solve);
    const { runs } = await player.call("PlayService/ListRuns", { game: "GAME_BIRDS" });
    const { race } = await player.call("RaceService/CreateRace", { game: "GAME_BIRDS" });
    const page = await newPage(t, server);
    await disguiseBirds(page, /GetReplay|GetRace|GetCatalogueStats/, game);
    const json = { runs: [{ run: { ...runs[0], game, gameName: "chess" } }, { run: runs[0] }] };
    await page.route(/ListFlaggedRuns/, (route) => route.fulfill({ json }));

    await page.goto(`/#/replay/${runs[0].id}/birds.all-time`);
    await see(page, refusal);
    await page.goto(`/#/race/${race.code}`);
    await see(page, "chess race");
    assert.equal(await page.getByRole("button", { name: "Join the race" }).count(), 0);

    await page.goto("/admin");
    await page.getByLabel("Admin token").fill(server.adminToken);
    await press(page, "Sign in");
    await see(page, "chess");
    assert.deepEqual(await page.locator("h2").allTextContents(), ["chess", "Shapes"]);
    await page.getByRole("link", { name: "Flagged" }).click();
    await see(page, "chess · Endless");
    await see(page, "Birds · Endless");
  });
}
