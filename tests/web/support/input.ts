// Turns moves into the pointer input that a player would make.
import assert from "node:assert/strict";
import { maxLaunchSpeed, type Shot } from "@stonecutter/client/birds";
import { loadRules } from "@stonecutter/client/rules";
import { type Cuts, cutPiece, type Shapes } from "@stonecutter/client/shapes";
import type { Page } from "playwright-core";
import { ArenaViewport } from "../../../server/web/src/games/birds/viewport";
import { handleReach, handlesOf } from "../../../server/web/src/games/shapes/placing";
import { radiusOf, StoneViewport } from "../../../server/web/src/games/shapes/viewport";
import { distance, type Point } from "../../../server/web/src/stage/geometry";

let rules: Promise<void> | undefined;

export async function canvasOf(page: Page, stage = ".stage.open") {
  const canvas = page.locator(`${stage} canvas`);
  // This waits for two frames. Chromium drops the input that comes before a page's first.
  await canvas.scrollIntoViewIfNeeded();
  const box = await canvas.boundingBox();
  assert.ok(box);
  return box;
}

/** Real touches. Each call gives every finger that is down, in the order in which they landed. */
export async function fingersOn(page: Page) {
  const screen = await page.context().newCDPSession(page);
  const send = async (
    type: "touchStart" | "touchMove" | "touchEnd" | "touchCancel",
    at: Point[],
  ) => {
    const touchPoints = at.map(({ x, y }, id) => ({ x, y, id }));
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    // The page has the touch by its next frame. A fake clock holds back frames' callbacks, but not this.
    await page.evaluate(
      () =>
        new Promise<void>((resolve) => {
          new ResizeObserver((_, self) => resolve(self.disconnect())).observe(document.body);
        }),
    );
  };
  return {
    press: (...at: Point[]) => send("touchStart", at),
    move: (...to: Point[]) => send("touchMove", to),
    lift: () => send("touchEnd", []),
    cancel: () => send("touchCancel", []),
  };
}

/** Begins a drag, with a finger where the page has a touch screen, and gives the way to let go. */
export async function hold(page: Page, from: Point, to: Point): Promise<() => Promise<void>> {
  if (await page.evaluate(() => navigator.maxTouchPoints > 0)) {
    const fingers = await fingersOn(page);
    await fingers.press(from);
    await fingers.move(to);
    return fingers.lift;
  }
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 2 });
  return () => page.mouse.up();
}

export const drag = async (page: Page, from: Point, to: Point) => (await hold(page, from, to))();

/** The drag that makes a shot. */
export async function pullFor(page: Page, shot: Pick<Shot, "vx" | "vy">): Promise<[Point, Point]> {
  const box = await canvasOf(page);
  const pixels = new ArenaViewport(box).fullPull / maxLaunchSpeed;
  const from = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return [from, { x: from.x - shot.vx * pixels, y: from.y + shot.vy * pixels }];
}

export async function shoot(page: Page, shot?: Pick<Shot, "vx" | "vy">): Promise<void> {
  assert.ok(shot);
  await drag(page, ...(await pullFor(page, shot)));
}

/** Straight into the ground. */
export const miss = (page: Page) => shoot(page, { vx: 0, vy: -12_000 });

/** Where on the page the piece lies after these lines, while it is neither turned nor resized. */
export async function stoneOn(page: Page, level: Shapes, lines: Cuts["lines"] = []) {
  rules ??= loadRules();
  await rules;
  const box = await canvasOf(page);
  const radius = radiusOf(cutPiece(level, { lines, rotation: 0, scale: 0 }).polygon);
  const { zoom } = StoneViewport.fitting(box, level.goal, radius);
  const { centre, handles } = handlesOf(box, radius * zoom, 0, level);
  const onPage = ({ x, y }: Point) => ({ x: box.x + x, y: box.y + y });
  return { zoom, centre: onPage(centre), handles: handles.map(({ at }) => onPage(at)) };
}

/** The drag that makes a line, after those before it. */
export async function strokeFor(
  page: Page,
  level: Shapes,
  { a, b }: Cuts["lines"][number],
  before: Cuts["lines"] = [],
): Promise<[Point, Point]> {
  assert.ok(a && b);
  const { zoom, centre, handles } = await stoneOn(page, level, before);
  const length = distance(a, b);
  const along = { x: (b.x - a.x) / length, y: (b.y - a.y) / length };
  // The line's own two points may be anywhere, so drag along it where it passes the centre.
  const nearest = -(a.x * along.x + a.y * along.y);
  const at = (pixels: number) => ({
    x: centre.x + (a.x + along.x * nearest) * zoom + along.x * pixels,
    y: centre.y - (a.y + along.y * nearest) * zoom - along.y * pixels,
  });
  const clear = (pixels: number) =>
    handles.every((each) => distance(each, at(pixels)) > handleReach);
  const start = [-60, -30, 0, -90].find(clear) ?? 30;
  return [at(start), at(start + 120)];
}

export async function cut(page: Page, level?: Shapes, lines: Cuts["lines"] = []): Promise<void> {
  assert.ok(level && lines.length > 0);
  for (const [made, line] of lines.entries())
    await drag(page, ...(await strokeFor(page, level, line, lines.slice(0, made))));
}
