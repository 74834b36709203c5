import assert from "node:assert/strict";
import { test } from "node:test";
import { ticksPerSecond } from "@stonecutter/client/birds";
import type { Page } from "playwright-core";
import { ArenaViewport } from "../../server/web/src/games/birds/viewport";
import {
  assertAccessible,
  newTab,
  phone,
  press,
  see,
  seeStat,
  signInAsOperator,
  smallPhone,
} from "./support/browser";
import { canvasOf, cut, drag, shoot } from "./support/input";
import { easyLevels, type Level, type Server, serve } from "./support/server";
import { lateBirds, lateShot } from "./support/waiting_level";

const laptop = { viewport: { width: 1366, height: 650 } };

async function published(server: Server, game: string): Promise<Level[]> {
  return (await server.call("AdminService/ExportLevels", { game: `GAME_${game}` })).levels;
}

const named = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const fieldOf = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const seeStatus = (page: Page, text: string | RegExp) =>
  page.locator(".editor-status").getByText(text).waitFor();
const seeValid = (page: Page) => seeStatus(page, /^Valid$/);

const seeField = (page: Page, name: string, value: number) =>
  fieldOf(page, name)
    .elementHandle()
    .then((input) =>
      page.waitForFunction(([input, value]) => (input as HTMLInputElement).value === value, [
        input,
        `${value}`,
      ] as const),
    );

const draftOf = (page: Page, game: string) =>
  page.evaluate(
    (key) => JSON.parse(localStorage.getItem(key) ?? "null"),
    `stonecutter.draft.${game}`,
  );

/** Puts text in the browser's storage, and reloads. */
async function store(page: Page, texts: Record<string, string>): Promise<void> {
  await page.locator(".editor").waitFor();
  await page.evaluate((all) => {
    for (const [key, text] of Object.entries(all)) localStorage.setItem(`stonecutter.${key}`, text);
  }, texts);
  await page.reload();
}

async function inArena(page: Page) {
  const box = await canvasOf(page, ".editor-pane");
  return (x: number, y: number) => {
    const point = new ArenaViewport(box).toScreen({ x, y });
    return { x: box.x + point.x, y: box.y + point.y };
  };
}

async function fromMiddle(page: Page) {
  const box = await canvasOf(page, ".editor-pane");
  return (x: number, y: number) => ({
    x: box.x + box.width / 2 + x,
    y: box.y + box.height / 2 + y,
  });
}

async function publishAs(page: Page, use: string): Promise<void> {
  await page.getByLabel("Publish as").selectOption({ label: use });
  await named(page, "Publish").click();
}

async function assertResultInView(page: Page, text: string): Promise<void> {
  const result = page.locator(".editor-result", { hasText: text });
  await result.waitFor();
  const [box, view] = [await result.boundingBox(), page.viewportSize()];
  assert.ok(box && view && box.y >= 0 && box.y + box.height <= view.height + 1, text);
}

/** Holds back the calls of a method, until the function that it gives is called. */
async function holdBack(page: Page, method: string): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(`**/${method}*`, (route) => released.then(() => route.continue()));
  return release;
}

const square = [
  { x: -20_000, y: -20_000 },
  { x: 20_000, y: -20_000 },
  { x: 20_000, y: 20_000 },
  { x: -20_000, y: 20_000 },
];
const upright = (x: number) => ({ a: { x, y: -30_000 }, b: { x, y: 30_000 } });
/** As version 1.0.0 stored it. One cut would do what these two do. */
const twiceCut = {
  corners: square,
  cuts: { lines: [upright(14_000), upright(8_000)], rotation: 0, scale: 1000 },
};

test("a level of birds is edited, rated and published", async (t) => {
  const server = await serve(t, []);
  const page = await signInAsOperator(t, server, "editor", laptop);
  await seeValid(page);
  const at = await inArena(page);
  await drag(page, at(1_100_000, 380_000), at(300_000, 300_000));
  await see(page, "enters the slingshot's corner");
  assert.ok(await named(page, "Publish").isDisabled());
  await drag(page, at(300_000, 300_000), at(900_000, 600_000));
  await see(page, "birds 0 and 1 meet at tick");
  await press(page, "Remove it");
  await see(page, "number of birds must be from 2 to 5");
  await press(page, "Add a bird");
  await page.getByLabel("speed").fill("-400");
  await page.getByLabel("right").fill("900000");
  await see(page, "Won first try");
  await named(page, "Publish").click();
  await assertResultInView(page, "Published in the catalogue");
  await assertAccessible(page);
  const levels = await published(server, "BIRDS");
  assert.deepEqual(
    levels.map((level) => level.birds?.birds),
    [
      [
        { x: 800_000, y: 600_000, speed: 600, left: 650_000, right: 1_050_000 },
        { x: 700_000, y: 780_000, speed: -400, left: 550_000, right: 900_000 },
      ],
    ],
  );

  await page.reload();
  await assertResultInView(page, "Published in the catalogue");
  const itsPage = await page.getByRole("link", { name: "Its page" }).getAttribute("href");
  assert.equal(itsPage, `#/level/${levels[0]?.id}`);
  await page.getByRole("link", { name: "Play it" }).click();
  await see(page, "Birds practice");
});

test("a shape is drawn, cut, published and test-played", async (t) => {
  const server = await serve(t, []);
  const page = await signInAsOperator(t, server, "editor/shapes");
  await press(page, "Clear");
  const at = await fromMiddle(page);
  for (const corner of [at(-150, -100), at(150, -100), at(-150, 100), at(100, 160)]) {
    await page.mouse.click(corner.x, corner.y);
  }
  await see(page, "is not a simple polygon");
  await drag(page, at(100, 160), at(-220, 0));
  await see(page, "cut the stone to make it");
  await press(page, "Cut the goal");
  await drag(page, at(40, -150), at(10, 150));

  // Wherever the slider says 100%, players need not resize.
  const slider = page.getByRole("slider", { name: "Scale" });
  await slider.fill("0.5");
  await slider.fill("-0.005");
  await see(page, /^100%$/);
  await seeValid(page);
  await named(page, "Publish").click();
  await see(page, "Published");
  const [level] = await published(server, "SHAPES");
  assert.equal(level?.shapes?.start.length, 4);
  assert.ok(!level.shapes.scale);

  await press(page, "Test play");
  const won = see(page, "Perfect cut!");
  await cut(page, level.shapes, level.solution?.cuts?.lines);
  await won;
});

test("each edit is one step, which any tab can undo and redo, after a reload too", async (t) => {
  const server = await serve(t, []);
  const page = await signInAsOperator(t, server, "editor");
  await seeValid(page);
  assert.ok(await named(page, "Undo").isDisabled());
  const at = await inArena(page);
  await fieldOf(page, "y").selectText();
  await page.keyboard.type("700000");
  await drag(page, at(800_000, 700_000), at(900_000, 700_000));
  await seeField(page, "x", 900_000);

  // Neither picking a bird nor a drag that is called off is a step.
  const { x, y } = at(900_000, 700_000);
  await page.mouse.click(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 60, y);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  await seeField(page, "x", 900_000);

  await page.keyboard.press("Control+z");
  await seeField(page, "x", 800_000);
  await seeField(page, "y", 700_000);
  await fieldOf(page, "y").press("Control+z");
  await seeField(page, "y", 600_000);
  assert.ok(await named(page, "Undo").isDisabled());
  await page.reload();
  await named(page, "Redo").click();
  await seeField(page, "y", 700_000);

  const other = await newTab(page);
  await other.getByLabel("Admin token").fill(server.adminToken);
  await press(other, "Sign in");
  await other.getByLabel("speed").fill("900");
  await seeField(page, "speed", 900);
  await fieldOf(page, "left").fill("600000");
  await seeField(other, "left", 600_000);
  await named(other, "Undo").click();
  await seeField(page, "left", 650_000);
  await page.keyboard.press("Control+Shift+z");
  await seeField(other, "left", 600_000);
  assert.deepEqual((await draftOf(page, "birds"))[0], {
    x: 800_000,
    y: 700_000,
    speed: 900,
    left: 600_000,
    right: 1_050_000,
  });
  await seeValid(page);
  await named(other, "Publish").click();
  await see(page, "Published in the catalogue");
});

test("a shapes draft reopens at its step, keeps its cuts and its win, and plays at the real par", async (t) => {
  const server = await serve(t, []);
  const page = await signInAsOperator(t, server, "editor/shapes");
  const release = await holdBack(page, "RateLevels");
  await store(page, { "draft.shapes": JSON.stringify(twiceCut) });
  await page.getByRole("button", { name: "Cut the goal", pressed: true }).waitFor();
  await seeStatus(page, "Not checked yet");
  await press(page, "Test play");
  await see(page, "Asking the server");
  const rated = page.waitForResponse(/RateLevels/);
  release();
  await rated;
  await seeStat(page, "Par", 1);
  await page.locator(".stage.open").getByText(/par 1/i).first().waitFor();

  // It counts though the operator leaves before it has played out.
  const goal = square.map(({ x, y }) => ({ x: (x * 25) / 40, y }));
  await cut(page, { start: square, goal, par: 1, rotate: false, scale: false }, [upright(5_000)]);
  await page.reload();
  await seeStatus(page, "Won in test play");

  await press(page, "Draw the stone");
  const { x, y } = (await fromMiddle(page))(-200, 150);
  await page.mouse.click(x, y);
  await page.locator(".editor-status").getByText("Won in test play").waitFor({ state: "detached" });
  const { corners, cuts } = await draftOf(page, "shapes");
  assert.deepEqual([corners.length, cuts], [5, twiceCut.cuts]);
  await press(page, "Clear");
  await page.reload();
  await page.getByRole("button", { name: "Draw the stone", pressed: true }).waitFor();
  await named(page, "Undo").click();
  await named(page, "Undo").click();
  await seeStatus(page, "Won in test play");
});

test("a level with no win found is not valid, until it is won in test play", async (t) => {
  const server = await serve(t, []);
  const page = await signInAsOperator(t, server, "editor");
  await store(page, { "draft.birds": JSON.stringify(lateBirds) });
  await page.goto("about:blank");
  await page.clock.install();
  await page.route("**/RateLevels*", () => {}, { times: 1 });
  const asked = page.waitForRequest(/RateLevels/);
  await page.goto("/admin#/editor");
  await asked;
  await page.clock.fastForward(16_000);
  await press(page, "Check again");
  await seeStatus(page, "No win found");
  assert.ok(await named(page, "Publish").isDisabled());

  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5_000);
  await press(page, "Test play");
  await canvasOf(page);
  await page.clock.fastForward((1000 * lateShot.releaseTick) / ticksPerSecond);
  await shoot(page, lateShot);
  await page.clock.resume();
  await seeValid(page);
  await page.goto("/admin#/editor/shapes");
  await page.goBack();
  await seeStatus(page, "Won in test play");
  await named(page, "Publish").click();
  await see(page, "Published");
  const [level] = await published(server, "BIRDS");
  assert.ok((level?.solution?.shot?.releaseTick ?? 0) > 4_000);
});

test("a damaged draft gives way to the last good one", async (t) => {
  const page = await signInAsOperator(t, await serve(t, []), "editor");
  await fieldOf(page, "y").fill("700000");
  await fieldOf(page, "x").fill("900000");
  for (const damaged of ["[{", '[{"x":"far"},null]']) {
    await store(page, { "draft.birds": damaged, "draft.birds.wins": "7" });
    await see(page, "draft was damaged");
    await seeField(page, "y", 700_000);
  }

  await page.goto("/admin#/editor/shapes");
  await store(page, { "draft.shapes": '{"corners":[]}', "draft.shapes.steps": '{"undo":[3]}' });
  await seeStatus(page, "cut the stone to make it");
  const cuts = { ...twiceCut.cuts, scale: 9 };
  await store(page, { "draft.shapes": JSON.stringify({ ...twiceCut, cuts }) });
  await seeStatus(page, "Not valid");
  await press(page, "Clear");
  await seeStatus(page, "must have 3 to 64");
});

test("publishing says what became of the draft that was sent, on a phone", async (t) => {
  const server = await serve(t, []);
  const page = await signInAsOperator(t, server, "editor", smallPhone);
  await publishAs(page, "Secret: for a race");
  await assertResultInView(page, "Published in the secret reserve");
  await publishAs(page, "Open: the catalogue");
  await assertResultInView(page, "Nothing changed");
  await see(page, "already published in the secret reserve. A level keeps its first use");
  assert.deepEqual(await published(server, "BIRDS"), []);

  await fieldOf(page, "y").fill("620000");
  const release = await holdBack(page, "ImportLevels");
  await named(page, "Publish").click();
  await fieldOf(page, "y").fill("640000");
  release();
  await assertResultInView(page, "An earlier draft, not this one:Published in the catalogue");
  await assertAccessible(page);
  await press(page, "Reopen it");
  await seeField(page, "y", 620_000);
  await publishAs(page, "Private: for a playlist");
  await see(page, "already published in the catalogue. A level keeps its first use");

  const ids = (await published(server, "BIRDS")).map(({ id }) => id);
  await server.call("AdminService/RetireLevels", { ids });
  await publishAs(page, "Open: the catalogue");
  await see(page, "already published in the catalogue, and is retired");
  await press(page, "Bring it back");
  await see(page, /^Published in the catalogue$/);
  assert.equal((await published(server, "BIRDS")).length, 1);

  await fieldOf(page, "y").fill("660000");
  await publishAs(page, "Private: for a playlist");
  await see(page, "Published privately");
  await page.reload();
  await see(page, "Published privately");
  assert.equal(
    await page.getByLabel("Publish as").locator(":checked").textContent(),
    "Private: for a playlist",
  );
});

test("a stored level opens as itself, and Undo brings back the draft", async (t) => {
  const server = await serve(t, [...easyLevels("birds", 1), ...easyLevels("shapes", 1)]);
  const [birds, shapes] = server.ids;
  const page = await signInAsOperator(t, server, "editor", phone);
  const seeItsPage = (id?: string) =>
    page.locator(`.editor-result [href="#/level/${id}"]`).waitFor();
  await fieldOf(page, "y").fill("777000");
  await page.goto(`/admin#/editor/birds/${birds}`);
  await seeItsPage(birds);
  await named(page, "Undo").click();
  await page.reload();
  await seeField(page, "y", 777_000);

  await page.goto(`/admin#/editor/shapes/${shapes}`);
  await seeItsPage(shapes);
  await see(page, "The outline is the stored goal");
  await assertAccessible(page);
  await page.getByRole("slider", { name: "Rotate" }).fill("40");
  await see(page, "What is left is the goal");
  await seeValid(page);
  assert.equal(await page.locator(".editor-result").textContent(), "");
  await named(page, "Undo").click();
  await seeItsPage(shapes);

  await page.goto("/admin#/editor/birds/0123");
  await see(page, /no level has/i);
});
