import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { type TestContext, test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { newPage, phone, press, see } from "../web/support/browser";
import { drag } from "../web/support/input";
import { listen } from "../web/support/proxy";
import { apiPlayer, serve } from "../web/support/server";
import { gridlockLevels, studio, withGridlock } from "./support/scene";

const types: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};
const api = /stonecutter\.v1/;

/** The page as a studio builds it, on an origin of its own. */
async function open(t: TestContext, options: BrowserContextOptions = {}) {
  const baseURL = await listen(t, ({ url }, reply) => {
    const name = url === "/" ? "index.html" : `${url}`;
    const text = readFileSync(join(studio, "dist/page", name), "utf8");
    reply.setHeader("content-type", `${types[extname(name)]}`);
    reply.end(text.replace("http://127.0.0.1:8080", server.url));
  });
  const server = await serve(t, gridlockLevels(4), ...withGridlock, "--cors-origin", baseURL);
  const page = await newPage(t, server, { ...options, baseURL });
  await page.goto("/");
  await see(page, "Level 1");
  const secret = await page.evaluate(() => localStorage.getItem("gridlock.secret"));
  const { call } = await apiPlayer(server, JSON.parse(`${secret}`));
  const tries = async () => {
    const { moves } = await call("PlayService/ListMoves", { gameName: "gridlock" });
    return moves
      .map(
        ({ move }: { move: { custom?: { text: string } } }) =>
          move.custom?.text ?? Object.keys(move)[0],
      )
      .reverse();
  };
  return { page, call, tries };
}

const car = (page: Page, name: string) =>
  page.getByRole("button", { name: new RegExp(` ${name}, `) });
const seeFigure = (page: Page, id: string, value: number) =>
  page.locator(`#${id}`).getByText(`${value}`, { exact: true }).waitFor();

async function slide(page: Page, name: string, right: number, down: number): Promise<void> {
  // This waits until the car is still, and can be moved.
  await car(page, name).click({ trial: true });
  const box = await car(page, name).boundingBox();
  assert.ok(box);
  const cell = Math.min(box.width, box.height);
  const from = { x: box.x + cell / 2, y: box.y + cell / 2 };
  await drag(page, from, { x: from.x + right * cell, y: from.y + down * cell });
}

async function win(page: Page): Promise<void> {
  await slide(page, "C", -1, 0);
  await slide(page, "B", 0, 2);
  await slide(page, "A", 4, 0);
}

test("a mouse wins a level across a reload, and a name on the board stays text", async (t) => {
  const { page, tries } = await open(t);
  await slide(page, "A", 4, 0);
  await page.getByLabel("Red car A, row 3, columns 3 to 4").waitFor();
  await page.reload();
  await seeFigure(page, "slides", 1);
  await press(page, "Undo");
  await win(page);
  await see(page, "Level 2");
  await seeFigure(page, "score", 50);

  const markup = "<img src=x onerror=alert(1)>";
  await page.getByLabel("Your name").fill(markup);
  await press(page, "Save");
  await page.getByRole("listitem").getByText(markup).waitFor();
  await page.getByRole("button", { name: "Skip" }).dblclick();
  await seeFigure(page, "tries", 4);
  assert.deepEqual(await tries(), ["C-1 B+2 A+4", "skip"]);
});

test("a keyboard wins over par, and the page knows it before the server does", async (t) => {
  const { page, tries } = await open(t);
  const drive = async (name: string, key: string, times: number) => {
    for (let i = 0; i < times; ++i) await car(page, name).press(`Arrow${key}`);
  };
  await drive("B", "Up", 3);
  await page.keyboard.press("r");
  await drive("A", "Right", 1);
  await drive("C", "Left", 1);
  await drive("B", "Down", 2);
  await page.route(api, (route) => route.abort());
  await drive("A", "Right", 3);
  await see(page, "4 slides, par 3");
  await page.unrouteAll({ behavior: "wait" });
  await seeFigure(page, "score", 37);
  assert.deepEqual(await tries(), ["A+1 C-1 B+2 A+3"]);
});

test("a finger wins offline on a small phone, and two tabs count that once", async (t) => {
  const { page, tries } = await open(t, { ...phone, viewport: { width: 320, height: 568 } });
  const context = page.context();
  await context.route(api, (route) => route.abort());
  await page.reload();
  await see(page, "Offline");
  const other = await context.newPage();
  await other.goto("/");
  await see(other, "Level 1");
  await page.bringToFront();
  await win(page);
  await see(other, "Perfect!");
  await page.reload();
  await see(page, "Perfect!");
  assert.deepEqual(await tries(), []);

  await context.unrouteAll({ behavior: "wait" });
  for (const tab of [page, other]) await see(tab, "Level 2");
  await page.getByRole("alert").waitFor({ state: "hidden" });
  assert.deepEqual(await tries(), ["C-1 B+2 A+4"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
});

test("a win that comes after another device's move, or a deletion, is explained", async (t) => {
  const { page, call, tries } = await open(t);
  await call("PlayService/SubmitMove", { gameName: "gridlock", turn: 1, move: { skip: {} } });
  await win(page);
  await see(page, "did not count");
  assert.deepEqual(await tries(), ["skip"]);
  await call("PlayerService/DeletePlayer", {});
  await win(page);
  await see(page, "This player has been deleted");
  await win(page);
  await see(page, "Level 2");
});
