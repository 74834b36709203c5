import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, phone, press, see, smallPhone } from "./support/browser";
import { miss, shoot } from "./support/input";
import { apiPlayer, type Level, perchedBirds, serve, solve } from "./support/server";

test("playlists' boards and replays are shown beside the usual ones", async (t) => {
  const server = await serve(t, perchedBirds(3));
  const create = async (playlist: object) =>
    (
      await server.call("AdminService/CreatePlaylist", {
        playlist: { gameName: "birds", ...playlist },
      })
    ).playlist;
  const fixed = { levelIds: server.ids };
  const title = "The <b>weekend</b> cup, whose title is a good deal wider than a phone's screen";
  await create({ name: "cup", title, fixed, format: { tries: 2, skips: true, basePoints: 77 } });
  const hidden = await server.call("AdminService/ImportLevels", {
    levels: perchedBirds(4).slice(3),
    private: true,
  });
  const endTime = new Date(Date.now() + 86_400_000).toISOString().replace(/\.\d+/, "");
  await create({ name: "final", fixed: { levelIds: [hidden.results[0].id] }, endTime });
  const weekly = await create({ name: "weekly", fixed, repeat: "REPEAT_WEEKLY" });
  await create({ name: "tutorial", fixed, unranked: true });
  for (let i = 0; i < 96; ++i) await create({ name: `other-${i}`, fixed });

  const player = await apiPlayer(server, "a secret of the first player", "First");
  const play = async (playlist: string, ...choices: ((level: Level) => object)[]) => {
    const asked = { gameName: "birds", playlist };
    for (const choose of choices) {
      const { turn, level } = (await player.call("PlayService/GetCurrentLevel", asked)).progress;
      await player.call("PlayService/SubmitMove", { ...asked, turn, move: choose(level) });
    }
  };
  const [resign, restart, skip] = [
    () => ({ resign: {} }),
    () => ({ restart: {} }),
    () => ({ skip: {} }),
  ];
  await play("cup", resign, restart, skip, solve, resign);
  await play("final", solve);
  await play("weekly", solve, resign);
  await player.play("BIRDS", solve);

  const page = await newPage(t, server, phone);
  const chosen = (label: string) => page.getByLabel(label).locator("option:checked").textContent();
  const heading = (name: string) => page.getByRole("heading", { name, exact: true }).waitFor();
  const watch = page.getByRole("link", { name: "Watch" });
  await page.goto("/#/boards/birds.weekly");
  await watch.waitFor();
  assert.match((await page.getByLabel("Period").textContent()) ?? "", /^\d{4}-W\d\d$/);

  await page.getByRole("link", { name: "Playlists" }).click();
  await heading(title);
  assert.equal(await page.getByLabel("Playlist").locator("option").count(), 99);
  assert.equal(await page.getByLabel("Period").count(), 0);
  assert.ok(await page.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth));
  await watch.click();
  await heading("First");
  await see(page, `Birds · ${title}`);
  await see(page, /^Not checked here$/);
  await page.getByRole("button", { name: /^Level 2\s*Won/ }).waitFor();
  await press(page, "1×");
  await see(page, "1 level beaten");

  await page.goto("/#/boards/birds.playlist.weekly");
  await heading("weekly");
  assert.equal(`birds.playlist.weekly.${await chosen("Period")}`, weekly.board);
  await page.getByLabel("Playlist").selectOption("final");
  await see(page, "Its replays open when this board closes");
  await see(page, "First");
  assert.equal(await watch.count(), 0);
  await server.call("AdminService/ClosePlaylist", { name: "final" });
  await page.reload();
  await watch.waitFor();
  assert.equal(await chosen("Playlist"), "final");
  await page.getByRole("link", { name: "Shapes" }).click();
  await see(page, "This game has no playlist with a board");

  const { runs } = await player.call("PlayService/ListRuns", {
    gameName: "birds",
    playlist: "cup",
  });
  await page.route(/ListFlaggedRuns/, (route) =>
    route.fulfill({ json: { runs: [{ run: runs[0] }] } }),
  );
  await page.goto("/admin#/flagged");
  await page.getByLabel("Admin token").fill(server.adminToken);
  await press(page, "Sign in");
  await see(page, "Birds · Playlist cup");
  await watch.click();
  await see(page, /^Not checked here$/);
});

test("an open playlist is played from the home page, by its own format", async (t) => {
  const server = await serve(t, perchedBirds(3));
  const create = (playlist: object) =>
    server.call("AdminService/CreatePlaylist", {
      playlist: { gameName: "birds", fixed: { levelIds: server.ids }, ...playlist },
    });
  const format = { tries: 2, skips: true, winsPerRobot: 3, assist: true };
  const endTime = "2199-01-01T00:00:00Z";
  await create({ name: "cup", title: "The cup", format, runs: 2, endTime });
  await create({ name: "later", title: "Later", startTime: "2198-01-01T00:00:00Z" });
  await create({ name: "prize", title: "Prize", knownPlayersOnly: true });
  const page = await newPage(t, server, smallPhone);
  await page.goto("/");
  await see(page, "needs an account");
  assert.equal(await page.getByRole("link", { name: /^Play:/ }).count(), 1);
  await page.getByRole("link", { name: "Play: The cup" }).tap();
  await see(page, "Level 1 of 3");
  await assertAccessible(page);
  await shoot(page, solve(perchedBirds(1)[0] ?? {}).shot);
  await see(page, "Level 2 of 3");
  await press(page, "Skip no points");
  await see(page, "Level 3 of 3");
  await press(page, "Skip ends run");
  await see(page, "You have 1 more run");
  await press(page, "Cancel");
  await miss(page);
  await see(page, "Last try");
  await miss(page);
  await see(page, "No tries are left");
  await see(page, "You are 1st of 1");
  await see(page, "You have 1 run left");
  await press(page, "Play again");
  await page.getByLabel("2 tries left").waitFor();
  await press(page, "End run");
  await see(page, "You have no other run");
  await page.getByRole("dialog").getByRole("button", { name: "End run" }).tap();
  await see(page, "You have no more runs");
  await see(page, /^Your best is \d+/);

  await page.goto("/#/playlist/birds/later");
  await see(page, "Not open yet");
  await page.goto("/#/playlist/birds/prize");
  await see(page, "This is for players with an account");
  await server.call("AdminService/ClosePlaylist", { name: "cup" });
  await page.goto("/#/playlist/birds/cup");
  await see(page, "This playlist has ended");
});
