import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, playerOf, press, see } from "./support/browser";
import { apiPlayer, easyLevels, perchedBirds, serve, solve } from "./support/server";

const markup = "<img src=x onerror=alert(1)>";
const dud = () => ({ shot: { releaseTick: 0, vx: 0, vy: -9_000 } });

test("a name stays text, and a board's entry replays as verified", async (t) => {
  const server = await serve(t, easyLevels("shapes", 2));
  const page = await newPage(t, server);
  const policy = (await page.goto("/#/you"))?.headers()["content-security-policy"];
  assert.match(policy ?? "", /^default-src 'none'; script-src 'self' 'wasm-unsafe-eval';/);
  await page.getByLabel("Your name").fill(markup);
  await press(page, "Save");
  await see(page, "Your name is saved");
  await (await playerOf(server, page)).play("SHAPES", solve);

  await page.goto("/#/boards/shapes.all-time");
  await page.getByRole("cell", { name: markup, exact: true }).click();
  await page.getByRole("heading", { name: markup, exact: true }).waitFor();
  await see(page, /^Verified$/);
  assert.equal(await page.locator("main img").count(), 0);
  await press(page, "1×");
  await see(page, "1 level beaten");
});

test("a record that the rules do not bear out is marked, with the reason", async (t) => {
  const server = await serve(t, perchedBirds(4));
  const player = await apiPlayer(server, "a secret of the first player");
  for (const choose of [dud, solve, dud, () => ({ skip: {} }), solve])
    await player.play("BIRDS", choose);
  const { entries } = await server.call("LeaderboardService/ListEntries", {
    board: "birds.all-time",
  });
  const honest = await server.call("LeaderboardService/GetReplay", { runId: entries[0].runId });
  const forgeries: [RegExp, (replay: typeof honest) => unknown][] = [
    [/played all 4 moves again/, () => {}],
    [/The moves score \d+, not/, (replay) => replay.run.score++],
    [/Move 1: played again, it is a win/, (replay) => replay.moves[0].outcome.points++],
    [/Move 1: played again, it is a win/, (replay) => replay.startTries++],
    [/Move 4: played again, it is a miss/, (replay) => Object.assign(replay.moves[3].move, dud())],
    [/Move 2: its turn does not follow/, (replay) => replay.moves.splice(1, 1)],
    [
      /Move 3: the level changed/,
      (replay) => Object.assign(replay.moves[2], { levelId: replay.moves[0].levelId }),
    ],
    [
      /Move 4: the rules refuse it.*no robot/,
      (replay) => Object.assign(replay.moves[3], { move: { robot: {} } }),
    ],
  ];
  const page = await newPage(t, server);
  for (const [index, [verdict, forge]] of forgeries.entries()) {
    const json = structuredClone(honest);
    forge(json);
    await page.route(/GetReplay/, (route) => route.fulfill({ json }), { times: 1 });
    await page.goto("/#/nowhere");
    await see(page, "Nothing here");
    await page.goto(`/#/replay/${entries[0].runId}`);
    await see(page, verdict);
    await see(page, index === 0 ? /^Verified$/ : /^Not verified$/);
  }
});

test("history replays a run that is on no board, on a linked device", async (t) => {
  const server = await serve(t, perchedBirds(3));
  const player = await apiPlayer(server, "a secret of the first player", "First");
  const [resign, skip] = [() => ({ resign: {} }), () => ({ skip: {} })];
  for (const choose of [solve, solve, resign, skip, dud, solve]) await player.play("BIRDS", choose);
  const page = await newPage(t, server);
  await page.goto("/#/you");
  const { linkCode } = await player.call("PlayerService/CreateLinkCode", {});
  await page.getByLabel("Or enter a code").fill(linkCode);
  await press(page, "Use code");
  await press(page, "Switch");
  await page.getByRole("cell", { name: "In progress" }).click();
  await page.getByRole("heading", { name: "First" }).waitFor();
  await see(page, /^Verified$/);

  await page.goto("/#/you");
  const saved = page.waitForEvent("download");
  await press(page, "Download it");
  assert.equal((await saved).suggestedFilename(), "stonecutter-player.json");
  await press(page, "Delete my player");
  await press(page, /^Delete$/);
  await page.getByRole("link", { name: "Play Birds" }).waitFor();
  await page.goto("/#/boards");
  await see(page, "Nobody is on this board yet");
});
