// Turns moves into the pointer input that a player would make.
import assert from "node:assert/strict";
import { maxLaunchSpeed, type Shot } from "@stonecutter/client/birds";
import { loadRules } from "@stonecutter/client/rules";
import { type Cuts, cutPiece, type Shapes } from "@stonecutter/client/shapes";
import type { Page } from "playwright-core";
import { ArenaViewport } from "../../../server/web/src/games/birds/viewport";
import { radiusOf, StoneViewport } from "../../../server/web/src/games/shapes/viewport";
import type { Point } from "../../../server/web/src/stage/geometry";

let rules: Promise<void> | undefined;

export async function canvasOf(page: Page, stage = ".stage.open") {
  const box = await page.locator(`${stage} canvas`).boundingBox();
  assert.ok(box);
  return box;
}

/** With a finger where the page has a touch screen, and otherwise with the mouse. */
export async function drag(page: Page, from: Point, to: Point): Promise<void> {
  if (await page.evaluate(() => navigator.maxTouchPoints > 0)) {
    const screen = await page.context().newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return;
  }
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  await page.mouse.up();
}

export async function shoot(page: Page, shot?: Pick<Shot, "vx" | "vy">): Promise<void> {
  assert.ok(shot);
  const box = await canvasOf(page);
  const pixels = new ArenaViewport(box).fullPull / maxLaunchSpeed;
  const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  await drag(page, from, { x: from.x - shot.vx * pixels, y: from.y + shot.vy * pixels });
}

/** Straight into the ground. */
export const miss = (page: Page) => shoot(page, { vx: 0, vy: -12_000 });

export async function cut(page: Page, level?: Shapes, lines: Cuts["lines"] = []): Promise<void> {
  assert.ok(level && lines.length > 0);
  rules ??= loadRules();
  await rules;
  for (const [made, { a, b }] of lines.entries()) {
    assert.ok(a && b);
    const box = await canvasOf(page);
    const piece = cutPiece(level, { lines: lines.slice(0, made), rotation: 0, scale: 0 }).polygon;
    const { zoom } = StoneViewport.fitting(box, level.goal, radiusOf(piece));
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    const along = { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
    // The line's own two points may be anywhere, so drag along it where it passes the centre.
    const nearest = -(a.x * along.x + a.y * along.y);
    const at = (pixels: number) => ({
      x: box.x + box.width / 2 + (a.x + along.x * nearest) * zoom + along.x * pixels,
      y: box.y + box.height / 2 - (a.y + along.y * nearest) * zoom - along.y * pixels,
    });
    await drag(page, at(-60), at(60));
  }
}
