import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, playerOf, press, see, smallPhone } from "./support/browser";
import { apiPlayer, perchedBirds, serve, solve } from "./support/server";

// In the usual fonts, these marks pile up.
const zalgo = `Z${"\u0301".repeat(31)}`;

test("on a long board one's own rank is in view, and Back keeps the place", async (t) => {
  const [level = {}] = perchedBirds(1);
  const server = await serve(t, [level]);
  const win = solve(level);
  for (let i = 1; i <= 60; ++i) {
    const rival = await apiPlayer(
      server,
      `the secret of rival ${i}`,
      i === 2 ? zalgo : `Rival ${i}`,
    );
    await rival.play("BIRDS", () => win);
  }
  const page = await newPage(t, server, smallPhone);
  await page.goto("/#/you");
  await see(page, "Your runs");
  await (await playerOf(server, page)).play("BIRDS", () => win);
  await page.getByRole("link", { name: "Boards" }).tap();
  await see(page, "You are 61st of 61");
  await assertAccessible(page);
  const own = await page.getByRole("heading", { name: "You are 61st" }).boundingBox();
  assert.ok(own && own.y + own.height < smallPhone.viewport.height);

  // The marks of the name below draw nothing in this row.
  const top = page.getByRole("row", { name: /^1 Rival 1\b/ });
  const withMarks = await top.screenshot();
  await page.getByText(zalgo).evaluate((name) => name.replaceChildren("Z"));
  assert.ok(withMarks.equals(await top.screenshot()));

  await press(page, "Show more");
  const row = page.getByRole("row", { name: "Rival 40" });
  for (const goBack of [() => page.goBack(), () => page.getByLabel("Back").tap()]) {
    await row.scrollIntoViewIfNeeded();
    const before = await row.boundingBox();
    await row.getByRole("link").tap();
    await see(page, /^Verified$/);
    await assertAccessible(page);
    await goBack();
    assert.deepEqual(await row.boundingBox(), before);
  }
});

test("a phone shows that a run is voided, and mistakes are put in a player's words", async (t) => {
  const server = await serve(t, perchedBirds(2));
  const page = await newPage(t, server, smallPhone);
  await page.goto("/#/you");
  await see(page, "No runs yet");
  const player = await playerOf(server, page);
  await player.play("BIRDS", solve);
  const { runs } = await player.call("PlayService/ListRuns", { game: "GAME_BIRDS" });
  await server.call("AdminService/VoidRun", { runId: runs[0].id });
  await page.reload();
  await see(page, "Voided");
  await assertAccessible(page);

  await page.getByLabel("Your name").fill("x".repeat(33));
  await press(page, "Save");
  await see(page, "That name cannot be used. Choose another, of 1 to 32 characters.");
  await page.getByLabel("Or enter a code").fill("ABCDE-FGHJK");
  await press(page, "Use code");
  await press(page, "Switch");
  await see(page, "That code is wrong, used or too old");

  const wrong = {
    "play/foo": "does not have that game",
    "playlist/birds/foo": "There is no such playlist",
    "boards/birds.foo": "There is no such board",
    "boards/foo.weekly": /There is no such (game|board)/,
    "race/ZZZZZZ": "No race has that code",
    [`replay/${runs[0].id}`]: "That run has no replay",
    "you/chess": "There is no such game",
    "run/chess": "There is no such game",
    "you/birds/foo": "Check the link",
  };
  for (const [address, words] of Object.entries(wrong)) {
    await page.goto("about:blank");
    await page.goto(`/#/${address}`);
    await see(page, words);
    await page.getByRole("heading", { name: "Nothing here" }).waitFor();
  }
});
