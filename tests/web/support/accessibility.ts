import assert from "node:assert/strict";
import axe from "axe-core";
import type { Page } from "playwright-core";

/** Runs in the page. A link within a sentence and a point of a chart may be of any size. */
function faultsOfLayout(): string[] {
  const faults: string[] = [];
  const width = document.documentElement.clientWidth;
  for (const each of document.querySelectorAll("html, main, main .card, dialog")) {
    if (each.scrollWidth > each.clientWidth + 1)
      faults.push(`${each.localName}.${each.className} scrolls sideways`);
  }
  for (const each of document.querySelectorAll("a, button, input, select, summary")) {
    const {
      left,
      right,
      width: across,
      height,
    } = (each.closest("label") ?? each).getBoundingClientRect();
    if (height === 0 || each.closest("svg")) continue;
    const name = `${each.localName} "${each.getAttribute("aria-label") ?? each.textContent}"`;
    if (left < -1 || right > width + 1) faults.push(`${name} is cut off`);
    if (getComputedStyle(each).display !== "inline" && Math.min(across, height) < 43.5)
      faults.push(`${name} is ${Math.round(across)} by ${Math.round(height)} px`);
  }
  return faults;
}

/** axe-core finds nothing serious, targets are 44 px, and all fits the width. Time must be running. */
export async function assertAccessible(page: Page): Promise<void> {
  await page.evaluate(() => {
    const ending = document
      .getAnimations()
      .filter((each) => each.effect?.getComputedTiming().endTime !== Infinity);
    return Promise.allSettled(ending.map((each) => each.finished));
  });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual([...serious, ...(await page.evaluate(faultsOfLayout))], [], page.url());
}
