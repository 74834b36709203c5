import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, press, see } from "./support/browser";
import { canvasOf } from "./support/input";
import { easyLevels, serve } from "./support/server";
import { lateBirds, lateShot } from "./support/waiting_level";

test("the solver is fetched only when it is asked for, and a failure to fetch it is told", async (t) => {
  const page = await newPage(t, await serve(t, easyLevels("shapes", 1)));
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await page.goto("/#/practice/shapes");
  await canvasOf(page);
  assert.ok(!fetched.some((url) => url.includes("solver")));

  await page.context().route("**/solver.wasm", (route) => route.abort(), { times: 1 });
  await press(page, "Show the answer");
  await see(page, "The solver did not load");
  await press(page, "Show the answer");
  await see(page, "Your turn");
  assert.deepEqual(page.workers(), []);
});

test("a search in vain comes to an end, and leaving ends it sooner", {
  timeout: 120_000,
}, async (t) => {
  const server = await serve(t, [{ birds: { birds: lateBirds }, solution: { shot: lateShot } }]);
  const page = await newPage(t, server);
  await page.goto(`/#/practice/birds/${server.ids[0]}`);
  await press(page, "Show the answer");
  await see(page, "No answer was found");

  // With the clock stopped and the solver on its way, nothing else can end the worker.
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.context().route("**/solver.wasm", () => {});
  const started = page.waitForEvent("worker");
  await press(page, "Show the answer");
  const worker = await started;
  const closed = new Promise((resolve) => worker.once("close", resolve));
  await page.goto("/#/");
  await closed;
});
