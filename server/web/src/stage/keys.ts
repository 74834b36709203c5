import { h } from "../ui/dom";

export const arrows: Partial<Record<string, { right: number; up: number }>> = {
  ArrowUp: { right: 0, up: 1 },
  ArrowDown: { right: 0, up: -1 },
  ArrowRight: { right: 1, up: 0 },
  ArrowLeft: { right: -1, up: 0 },
};

export const isAction = ({ key }: KeyboardEvent) => key === " " || key === "Enter";

function belongsElsewhere(event: KeyboardEvent): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return true;
  if (document.querySelector("dialog[open]")) return true;
  const focused = document.activeElement;
  if (focused?.matches("input, select, textarea")) return true;
  return isAction(event) && Boolean(focused?.matches("button, a, summary"));
}

/**
 * Offers `use` the keys that nothing else on the page has a claim to, wherever the focus is. A key that
 * it uses moves the focus to the canvas, so that the next Space does not press the last button again.
 */
export function onKeys(
  canvas: HTMLElement,
  signal: AbortSignal,
  use: (event: KeyboardEvent) => boolean,
): void {
  const offer = (event: KeyboardEvent) => {
    if (canvas.clientWidth === 0 || belongsElsewhere(event) || !use(event)) return;
    event.preventDefault();
    canvas.focus({ preventScroll: true });
  };
  addEventListener("keydown", offer, { signal });
}

/** The styles show it only where there is likely to be a keyboard. */
export function keyLegend(...entries: [keys: string[], does: string][]): HTMLElement {
  const each = entries.map(([keys, does]) =>
    h("span", "", ...keys.map((key) => h("kbd", "", key)), ` ${does}`),
  );
  return h("p", "key-legend", ...each);
}
