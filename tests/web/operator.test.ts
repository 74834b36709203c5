import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { ArenaViewport } from "../../server/web/src/games/birds/viewport";
import { newPage, press, see, seeStat } from "./support/browser";
import { canvasOf, cut, drag } from "./support/input";
import { apiPlayer, type Level, perchedBirds, type Server, serve, solve } from "./support/server";

async function signIn(t: TestContext, server: Server, view: string) {
  const page = await newPage(t, server);
  await page.goto(`/admin#/${view}`);
  await page.getByLabel("Admin token").fill("a guess");
  await press(page, "Sign in");
  await see(page, "does not accept this token");
  await page.getByLabel("Admin token").fill(server.adminToken);
  await press(page, "Sign in");
  return page;
}

async function published(server: Server, game: string): Promise<Level[]> {
  return (await server.call("AdminService/ExportLevels", { game: `GAME_${game}` })).levels;
}

test("a level of birds is edited, rated and published", async (t) => {
  const server = await serve(t, []);
  const page = await signIn(t, server, "editor");
  await see(page, /^Valid$/);
  const box = await canvasOf(page, ".editor-pane");
  const at = (x: number, y: number) => {
    const point = new ArenaViewport(box).toScreen({ x, y });
    return { x: box.x + point.x, y: box.y + point.y };
  };
  await drag(page, at(1_100_000, 380_000), at(300_000, 300_000));
  await see(page, "enters the slingshot's corner");
  assert.ok(await page.getByRole("button", { name: "Publish" }).isDisabled());
  await drag(page, at(300_000, 300_000), at(900_000, 600_000));
  await see(page, "birds 0 and 1 meet at tick");
  await press(page, "Remove it");
  await see(page, "number of birds must be from 2 to 5");
  await press(page, "Add a bird");
  await page.getByLabel("speed").fill("-400");
  await page.getByLabel("right").fill("900000");
  await press(page, "Solve and rate");
  await see(page, "Won first try");
  await press(page, "Publish");
  await see(page, "Published");
  assert.deepEqual(
    (await published(server, "BIRDS")).map((level) => level.birds?.birds),
    [
      [
        { x: 800_000, y: 600_000, speed: 600, left: 650_000, right: 1_050_000 },
        { x: 700_000, y: 780_000, speed: -400, left: 550_000, right: 900_000 },
      ],
    ],
  );
  await page.getByRole("link", { name: "Play it" }).click();
  await see(page, "Birds practice");
});

test("a shape is drawn, cut, published and test-played", async (t) => {
  const server = await serve(t, []);
  const page = await signIn(t, server, "editor/shapes");
  await press(page, "Clear");
  const box = await canvasOf(page, ".editor-pane");
  const at = (x: number, y: number) => ({
    x: box.x + box.width / 2 + x,
    y: box.y + box.height / 2 + y,
  });
  for (const corner of [at(-150, -100), at(150, -100), at(-150, 100), at(100, 160)]) {
    await page.mouse.click(corner.x, corner.y);
  }
  await see(page, "is not a simple polygon");
  await drag(page, at(100, 160), at(-220, 0));
  await see(page, "cut the stone to make it");
  await press(page, "Cut the goal");
  await drag(page, at(40, -150), at(10, 150));
  await see(page, /^Valid$/);
  await press(page, "Publish");
  await see(page, "Published");
  const [level] = await published(server, "SHAPES");
  assert.equal(level?.shapes?.start.length, 4);

  await press(page, "Test play");
  const won = see(page, "Perfect cut!");
  await cut(page, level.shapes, level.solution?.cuts?.lines);
  await won;
});

test("stock and win rates are shown, and a flagged run is watched and voided", async (t) => {
  const server = await serve(t, perchedBirds(1));
  const player = await apiPlayer(server, "a secret of the first player");
  // Stones that are thrown a minute in cannot have been waited for.
  const late = (level: Level) => ({ shot: { ...solve(level).shot, releaseTick: 7_000 } });
  for (const choose of [late, () => ({ shot: { vy: -9_000 } }), late, late])
    await player.play("BIRDS", choose);
  const page = await signIn(t, server, "");
  await seeStat(page, "In play", 1);
  await seeStat(page, "Tries", 4);
  await page.getByRole("cell", { name: "75%" }).waitFor();

  await page.getByRole("link", { name: "Flagged" }).click();
  await press(page, "Void");
  await page.getByLabel("Reason").fill("too fast");
  await page.getByRole("dialog").getByRole("button", { name: "Void" }).click();
  await page.getByRole("cell", { name: "Voided" }).waitFor();
  assert.equal(
    (await server.call("AdminService/ListAuditEvents", {})).events[0].reason,
    "too fast",
  );
  await page.getByRole("link", { name: "Watch" }).click();
  await see(page, /^Verified$/);
});
