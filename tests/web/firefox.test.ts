// Playwright drives only its own builds of Firefox, so this one pass uses Puppeteer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { programNamed } from "./support/browser";
import { apiPlayer, perchedBirds, serve, solve } from "./support/server";
import { halfSquare } from "./support/shapes";

test("in Firefox both games are played, and a replay and the console are shown", async (t) => {
  const server = await serve(t, [...perchedBirds(2), { shapes: halfSquare }]);
  const browser = await launch({
    browser: "firefox",
    executablePath: programNamed("firefox-esr", process.env.FIREFOX),
    // Whatever Firefox would fetch by itself ends at the test's own server, which is no proxy.
    extraPrefsFirefox: {
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": Number(new URL(server.url).port),
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": Number(new URL(server.url).port),
    },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults: unknown[] = [];
  page.on("pageerror", (error) => faults.push(error));
  page.setDefaultTimeout(60_000);
  const see = (text: string) => page.locator(`::-p-text(${text})`).wait();
  const press = (text: string) => page.locator(`.button::-p-text(${text})`).click();
  /** By pixels from the middle of the stage. */
  const drag = async ([x, y]: [number, number], [toX, toY]: [number, number]) => {
    const box = await (await page.locator(".stage.open canvas").waitHandle()).boundingBox();
    assert.ok(box);
    const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    await page.mouse.move(middle.x + x, middle.y + y);
    await page.mouse.down();
    await page.mouse.move(middle.x + toX, middle.y + toY, { steps: 2 });
    await page.mouse.up();
  };

  await page.goto(`${server.url}/#/play/shapes`);
  await press("Skip lesson");
  await see("Warm-up");
  await drag([0, -60], [0, 60]);
  await see("Level 2");

  const secret = await page.evaluate(() => localStorage.getItem("stonecutter.secret"));
  await (await apiPlayer(server, JSON.parse(secret ?? ""))).play("BIRDS", solve);
  await page.goto(`${server.url}/#/play/birds`);
  await press("Skip lesson");
  await see("a miss costs a try");
  await drag([0, 0], [0, -100]);
  await see("That cost a try");

  await page.goto(`${server.url}/#/boards/shapes.all-time`);
  await page.locator(".watch").click();
  await see("This browser played all 1 move again");

  await page.goto(`${server.url}/admin#/level/${server.ids[0]}`);
  await page.locator("input").fill(server.adminToken);
  await press("Sign in");
  await page.waitForFunction(
    () => document.querySelector<HTMLImageElement>(".svg-picture")?.naturalWidth,
  );
  assert.deepEqual(faults, []);
});
