// The stages' input in scored play, where an accident would cost something.
import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { arena, birdRadius, slingshot } from "@stonecutter/client/birds";
import type { Page, Route } from "playwright-core";
import { ArenaViewport, areaOf, closeUpOf } from "../../server/web/src/games/birds/viewport";
import { between, type Point } from "../../server/web/src/stage/geometry";
import {
  assertAccessible,
  newPage,
  newTab,
  type PageOptions,
  phone,
  playerOf,
  press,
  see,
  seeStat,
  smallPhone,
} from "./support/browser";
import {
  canvasOf,
  cut,
  drag,
  fingersOn,
  hold,
  miss,
  pullFor,
  stoneOn,
  strokeFor,
} from "./support/input";
import { cli, type Level, type Move, perchedBirds, serve, solve } from "./support/server";
import { corner, halfSquare, turned, upright } from "./support/shapes";

const down = { vx: 0, vy: -12_000 };
const beside = ({ x, y }: Point, by = 70) => ({ x: x + by, y });

const stopClock = async (page: Page) =>
  page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);

/** A run of one level that is past its warm-up, and the moves that the page sends from now on. */
async function inRun(t: TestContext, level: Level, options: PageOptions = {}) {
  const server = await serve(t, [level]);
  const page = await newPage(t, server, options);
  await page.clock.install();
  const game = level.birds ? "birds" : "shapes";
  await page.goto(`/#/play/${game}`);
  await canvasOf(page);
  const player = await playerOf(server, page);
  await player.play(game.toUpperCase(), (dealt) => level.solution ?? solve(dealt));
  await page.reload();
  await page.getByLabel("5 tries left").waitFor();
  await canvasOf(page);
  const sent: Move[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("SubmitMove")) sent.push(request.postDataJSON().move);
  });
  return { page, sent, dealt: (await player.progress(game.toUpperCase())).level };
}

/** Makes the drag many times, and spoils it in a new way each time. */
async function fumble(page: Page, [from, to]: [Point, Point], unharmed: () => Promise<boolean>) {
  const fingers = await fingersOn(page);
  const size = page.viewportSize() ?? assert.fail();
  await page.evaluate(() =>
    addEventListener("pointerdown", ({ pointerId }) => Object.assign(window, { pointerId })),
  );
  const accidents: Record<string, () => Promise<unknown>> = {
    "a pinch": async () => {
      await fingers.press(to, beside(to));
      await fingers.move(beside(to, -20), beside(to, 90));
    },
    "a finger on the title": () => fingers.press(to, { x: 90, y: 20 }),
    "the browser taking the touch": async () => {
      await fingers.cancel();
      await fingers.press({ x: 90, y: 20 });
    },
    "lost capture": async () => {
      await page.evaluate("document.querySelector('canvas').releasePointerCapture(pointerId)");
      await fingers.move(beside(to, 5));
    },
    blur: () => page.evaluate(() => dispatchEvent(new Event("blur"))),
    Escape: () => page.keyboard.press("Escape"),
    "turning the phone": () => page.setViewportSize({ width: size.height, height: size.width }),
  };
  for (const [name, accident] of Object.entries(accidents)) {
    await fingers.press(from);
    await fingers.move(to);
    await accident();
    await fingers.lift();
    assert.ok(await unharmed(), name);
  }
  await page.setViewportSize(size);

  // The page's clock stands still, so the two taps are close however slow the machine is.
  await stopClock(page);
  await fingers.press(from);
  await fingers.lift();
  await drag(page, from, to);
  assert.ok(await unharmed(), "a second tap that skids");
  await page.clock.runFor(400);
  await page.clock.resume();
}

const isOpen = (page: Page) => page.locator(".stage.open").isVisible();
const reading = (page: Page, name: string) =>
  page.getByRole("slider", { name }).getAttribute("aria-valuetext");
const placement = async (page: Page) =>
  `${await reading(page, "Rotate")} ${await reading(page, "Scale")}`;

test("no accident of the fingers throws a stone", async (t) => {
  const { page, sent } = await inRun(t, perchedBirds(1)[0] ?? {}, phone);
  const [from, to] = await pullFor(page, down);
  await fumble(page, [from, to], () => isOpen(page));

  // A long press opens no menu, and the pull goes on.
  const letGo = await hold(page, from, to);
  assert.equal(
    await page.evaluate(() => dispatchEvent(new Event("contextmenu", { cancelable: true }))),
    false,
  );
  await page.locator(".birds-gauge", { hasText: /-90\.0°.*83%/ }).waitFor();
  assert.equal(await page.getByText("Would hit").isVisible(), false);
  await stopClock(page);
  await letGo();

  // A press while that stone is in the air is not the next throw.
  const fingers = await fingersOn(page);
  await fingers.press(from);
  await page.clock.resume();
  await canvasOf(page);
  await fingers.move(to);
  await fingers.lift();
  assert.ok(await isOpen(page));
  await page.getByLabel("4 tries left").waitFor();
  assert.equal(sent.length, 1);
});

test("keys work at once, and neither they nor the mouse throw by accident", async (t) => {
  const { page, sent } = await inRun(t, perchedBirds(1)[0] ?? {});
  const { keyboard, mouse } = page;
  const [from, to] = await pullFor(page, down);
  await page.locator("kbd", { hasText: "Space" }).waitFor();
  // With no aim, Space only takes one.
  await keyboard.press("Space");
  await keyboard.press("ArrowUp");
  await see(page, "45.5°");
  await keyboard.press("Escape");
  await see(page, "45.0°");
  await mouse.click(from.x, from.y);
  await keyboard.press("ArrowUp");
  await mouse.click(from.x, from.y);
  const letGo = await hold(page, from, to);
  await mouse.down({ button: "right" });
  await mouse.up({ button: "right" });
  await letGo();

  // Space is the focused button's, and then its dialog's.
  await page.getByRole("button", { name: "End run" }).focus();
  await keyboard.press("Space");
  await page.getByRole("dialog").waitFor();
  await keyboard.press("ArrowUp");
  await keyboard.press("Space");
  await keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.ok(await isOpen(page));

  for (let i = 0; i < 60; ++i) await keyboard.press("ArrowLeft");
  await keyboard.down("Space");
  await page.getByLabel("4 tries left").waitFor();
  await canvasOf(page);
  await keyboard.down("Space");
  assert.ok(await isOpen(page));
  assert.deepEqual(
    sent.map(({ shot }) => [shot?.vx, shot?.vy]),
    [[2_050, 2_050]],
  );
});

test("the birds' jump after a minute is announced, and no stone is thrown at it", async (t) => {
  const flier = { x: 650_000, y: 200_000, speed: 300, left: 600_000, right: 700_000 };
  const server = await serve(t, [{ birds: { birds: [{ x: 560_000, y: 300_000 }, flier] } }]);
  const page = await newPage(t, server, smallPhone);
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto("/#/play/birds");
  const letGo = await hold(page, ...(await pullFor(page, down)));
  await page.clock.fastForward(57_500);
  await see(page, "The birds start again in 3");
  await page.clock.fastForward(2_600);
  await see(page, "The birds have started again");
  await letGo();
  await see(page, "nothing was thrown");
  await page.clock.runFor(900);
  const sent = page.waitForRequest(/SubmitMove/);
  await miss(page);
  const { releaseTick } = (await sent).postDataJSON().move.shot;
  assert.ok(Math.abs(releaseTick - 120) <= 4, `${releaseTick}`);
});

test("every lane and the slingshot are in view, and larger on an upright phone", () => {
  const levels = cli(["level", "generate", "--game", "birds", "--count", "12", "--seed", "5"]);
  const phoneStage = { width: 390, height: 670 };
  const sizes = [phoneStage, { width: 320, height: 460 }, { width: 667, height: 290 }];
  const gains = levels
    .trim()
    .split("\n")
    .map((line) => {
      const birds = JSON.parse(line).birds.birds.map((bird: object) => ({ speed: 0, ...bird }));
      for (const size of sizes) {
        const viewport = new ArenaViewport(size, areaOf(birds));
        const extremes = birds.flatMap(
          ({ left, right, y }: Record<"left" | "right" | "y", number>) =>
            [left - birdRadius, right + birdRadius].map((x) => ({ x, y: y + birdRadius })),
        );
        for (const point of [slingshot, ...extremes])
          assert.ok(viewport.shows(viewport.toScreen(point)), line);
      }
      const upright = new ArenaViewport(phoneStage, areaOf(birds));
      const largest = upright.scale * (closeUpOf(upright, birds)?.zoom ?? 1);
      return (largest * arena.width) / phoneStage.width;
    })
    .sort((a, b) => a - b);
  assert.ok((gains[0] ?? 0) >= 1 && (gains[6] ?? 0) > 1.3, `${gains}`);
});

test("no accident makes a cut or starts over, and each cost is said first", async (t) => {
  const { page, sent } = await inRun(t, { shapes: halfSquare }, smallPhone);
  const uncut = () => page.getByText("0 of 3", { exact: true }).isVisible();
  await see(page, "Over par scores half.");
  await fumble(page, await strokeFor(page, halfSquare, upright(8_000)), uncut);

  const size = await canvasOf(page);
  const lines = [upright(8_000), upright(8_000), upright(7_500)];
  const make = async (i: number) =>
    drag(
      page,
      ...(await strokeFor(page, halfSquare, lines[i] ?? assert.fail(), lines.slice(0, i))),
    );
  await make(0);
  await see(page, "Another cut means half points. It goes over par.");
  // The second half of a double press lands on the very button that confirms.
  await press(page, "Start over, for a try");
  await page.getByRole("dialog").getByRole("button", { name: "Start over" }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.getByRole("dialog").getByRole("button", { name: "Cancel" }).click();
  await make(1);
  await see(page, "Last cut. Unless it matches, you lose a try.");
  assert.deepEqual(await canvasOf(page), size);
  assert.equal(sent.length, 0);
  await make(2);
  await page.getByLabel("4 tries left").waitFor();
});

test("handles, two fingers and sliders turn and resize the stone, and never cut it", async (t) => {
  const { page, sent, dealt } = await inRun(t, turned, smallPhone);
  const shapes = dealt.shapes ?? assert.fail();
  await assertAccessible(page);
  const reset = async () => {
    await page.getByRole("button", { name: "Reset" }).click();
    assert.equal(await placement(page), "0° 100%");
  };
  const { centre, handles } = await stoneOn(page, shapes);
  const [turner = centre, sizer = centre] = handles;
  await drag(page, turner, sizer);
  assert.equal(await placement(page), "90° 100%");
  await reset();
  await drag(page, sizer, between(centre, sizer, 0.5));
  assert.equal(await placement(page), "0° 50%");
  await reset();

  const [rotate, scale] = ["Rotate", "Scale"].map((name) => page.getByRole("slider", { name }));
  await rotate?.fill("-1.5");
  await scale?.fill("-0.005");
  assert.equal(await placement(page), "0° 100%");
  await rotate?.press("ArrowLeft");
  await scale?.press("ArrowRight");
  assert.equal(await placement(page), "-1° 101%");
  await reset();
  await seeStat(page, "Cuts", "0 of 3");

  await cut(page, shapes, [corner]);
  const fingers = await fingersOn(page);
  const at = (x: number, y: number) => ({ x: centre.x + x, y: centre.y + y });
  // The first finger has begun a line through the stone when the second lands.
  await fingers.press(at(-30, -40));
  await fingers.move(at(-30, 0));
  await fingers.press(at(-30, 0), at(30, 0));
  await fingers.move(at(0, -45), at(0, 45));
  assert.equal(await placement(page), "90° 150%");
  await fingers.lift();
  await see(page, "Level 3");
  assert.deepEqual(
    sent.map(({ cuts }) => [cuts?.lines.length, cuts?.rotation, cuts?.scale]),
    [[1, -900, 1500]],
  );
});

test("shapes is played by keys alone, with no ghost in a run", async (t) => {
  const { page, sent } = await inRun(
    t,
    { shapes: halfSquare },
    { viewport: { width: 1366, height: 650 } },
  );
  const { keyboard } = page;
  await keyboard.press("Space");
  await keyboard.press("ArrowLeft");
  await keyboard.press("Escape");
  await keyboard.press("Space");
  await keyboard.press("ArrowRight");
  await seeStat(page, "Cuts", "0 of 3");
  assert.match(await page.locator(".shapes-gauge").innerText(), /^Match.*\s5\d%/);

  // A win that is refused is kept, and needs no further cut.
  const spoil = (route: Route) =>
    route.continue({
      postData: { ...route.request().postDataJSON(), move: { cuts: { scale: 1 } } },
    });
  await page.route(/SubmitMove/, spoil, { times: 1 });
  await keyboard.press("Space");
  await page.getByRole("button", { name: "Hand it in" }).press("Enter");
  await see(page, "Level 3");
  assert.deepEqual(
    sent.map(({ cuts }) => cuts?.lines.length),
    [1, 1],
  );
});

test("another tab's cut drops the line that is being drawn, and the question that is open", async (t) => {
  const { page, sent } = await inRun(t, { shapes: halfSquare }, phone);
  const other = await newTab(page);
  const letGo = await hold(page, ...(await strokeFor(page, halfSquare, upright(0))));
  const first = upright(8_000);
  await cut(other, halfSquare, [first]);
  await seeStat(page, "Cuts", "1 of 3");
  await letGo();
  await press(page, "Start over");
  await page.getByRole("dialog").waitFor();
  await drag(other, ...(await strokeFor(other, halfSquare, first, [first])));
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await seeStat(page, "Cuts", "2 of 3");
  assert.deepEqual(sent, []);
});
