// Lessons and practice.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import {
  assertAccessible,
  newPage,
  phone,
  press,
  see,
  seeStat,
  smallPhone,
} from "./support/browser";
import { canvasOf, cut, drag, hold, miss, pullFor, shoot, strokeFor } from "./support/input";
import { perchedBirds, serve } from "./support/server";
import { corner, halfSquare, polygon, turned, upright } from "./support/shapes";

const heading = (page: Page, name: string) => page.getByRole("heading", { name }).waitFor();
const hasPlayer = (page: Page) => page.evaluate(() => "stonecutter.secret" in localStorage);

/** How many pixels of the stage have the gold of a winning ghost's edge, as the next frame shows it. */
const goldPixels = (page: Page) =>
  page.locator(".stage canvas").evaluate(async (canvas: HTMLCanvasElement) => {
    await new Promise(requestAnimationFrame);
    const { data } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
    return new Uint32Array(data?.buffer ?? new ArrayBuffer(0)).filter((abgr) => abgr === 0xff3dc5ff)
      .length;
  });

test("a newcomer plays the lesson of birds, and goes on to where they were going", async (t) => {
  const server = await serve(t, perchedBirds(1));
  const page = await newPage(t, server, { ...smallPhone, newcomer: true });
  await page.goto(`/#/practice/birds/${server.ids[0]}`);
  await see(page, "Step 1 of 3");
  await assertAccessible(page);
  await miss(page);
  await see(page, "Missed");
  const letGo = await hold(page, ...(await pullFor(page, { vx: 12_186, vy: 5_425 })));
  await page.locator(".birds-reading", { hasText: "Would hit2 of 2" }).waitFor();
  await letGo();
  await see(page, "Step 2 of 3");
  await shoot(page, { vx: 3_114, vy: 6_385 });
  await see(page, "Step 3 of 3");
  await shoot(page, { vx: 3_869, vy: 5_958 });
  await heading(page, "You are ready");
  await press(page, /^Play$/);
  await heading(page, "Birds practice");
  assert.ok(page.url().endsWith(`/practice/birds/${server.ids[0]}`));
  await page.reload();
  await press(page, "Show the answer");
  await see(page, "Your turn");
  assert.equal(await hasPlayer(page), false);
});

test("the lesson of shapes shows why tracing fails, and can be skipped and repeated", async (t) => {
  const server = await serve(t, [{ shapes: halfSquare }]);
  const page = await newPage(t, server, { ...phone, newcomer: true, reducedMotion: "reduce" });
  await page.goto("/#/play/shapes");
  await see(page, "Step 1 of 3");
  assert.equal(await hasPlayer(page), false);
  await press(page, "Skip lesson");
  await see(page, "Warm-up");
  const letGo = await hold(page, ...(await strokeFor(page, halfSquare, upright(0))));
  assert.equal(await goldPixels(page), 0, "a ghost in scored play");
  await letGo();
  await see(page, "Level 2");

  await page.goto("/#/learn/shapes");
  await see(page, "Step 1 of 3");
  const box = (x: number, y: number) => polygon([-x, -y], [x, -y], [x, y], [-x, y]);
  const slab = { ...halfSquare, start: box(20, 12), goal: box(12, 12) };
  await cut(page, slab, [upright(12_000)]);
  await see(page, /^7\d%$/);
  await press(page, "Undo");
  const finish = await hold(page, ...(await strokeFor(page, slab, upright(4_000))));
  await see(page, "Ghost · 88% wins");
  assert.ok((await goldPixels(page)) > 100);
  await finish();

  await see(page, "Step 2 of 3");
  await press(page, "Show me");
  await page.locator(".shapes-gauge .won").waitFor();
  const line = (...ends: number[][]) => {
    const [a, b] = polygon(...ends);
    return { a, b };
  };
  const wedge = {
    ...halfSquare,
    start: box(16, 16),
    goal: polygon([-16, -10.7], [16, -10.7], [0, 21.3]),
  };
  await cut(page, wedge, [line([0, 16], [16, -16]), line([3.5, 17.8], [-12.5, -14.2])]);
  await see(page, "Step 3 of 3");
  await page.getByRole("slider", { name: "Rotate" }).fill("-60");
  await page.getByRole("slider", { name: "Scale" }).fill("0.485");
  await heading(page, "You are ready");
});

test("practice has undo, a reset, a retry and the answer, and needs no player", async (t) => {
  const server = await serve(t, [turned]);
  const page = await newPage(t, server, smallPhone);
  await page.goto(`/#/practice/shapes/${server.ids[0]}`);
  const { shapes } = (await server.call("LevelService/GetLevel", { id: server.ids[0] })).level;
  await see(page, "Unscored");
  await assertAccessible(page);
  const [rotate, scale] = ["Rotate", "Scale"].map((name) => page.getByRole("slider", { name }));
  await rotate?.fill("30");
  await press(page, "Reset");
  assert.equal(await rotate?.inputValue(), "0");

  // One cut too many, and then Undo is the win.
  await cut(page, shapes, [corner, upright(-2_000)]);
  await rotate?.fill("90");
  await scale?.fill("0.585");
  await seeStat(page, "Cuts", 2);
  await press(page, "Undo");
  await heading(page, "Perfect cut!");
  await press(page, "Retry");
  await seeStat(page, "Cuts", 0);

  await press(page, "Ghost");
  const stroke = await strokeFor(page, shapes, corner);
  const letGo = await hold(page, ...stroke);
  assert.match(await page.locator(".shapes-gauge").innerText(), /^Match/);
  await letGo();

  await press(page, "Show the answer");
  await page.locator(".stage:not(.open) .shapes-gauge .won").waitFor();
  await canvasOf(page);
  await seeStat(page, "Cuts", 0);
  await drag(page, ...stroke);
  await seeStat(page, "Cuts", 1);
  assert.equal(await hasPlayer(page), false);
});

test("practice says plainly that there is no such level or game", async (t) => {
  const page = await newPage(t, await serve(t, perchedBirds(1)));
  for (const [address, words] of [
    [`birds/${"0".repeat(32)}`, "There is no level to practise at this address"],
    ["chess", "This page does not have that game"],
    ["birds/nonsense", "There is no level to practise at this address"],
  ] as const) {
    await page.goto(`/#/practice/${address}`);
    await see(page, words);
  }
});
