import { keyLegend } from "../../stage/keys";
import { button, h } from "../../ui/dom";
import { icon } from "../../ui/icons";
import type { Direction } from "./drafts";

function directionOf(event: KeyboardEvent): Direction | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return undefined;
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" && event.ctrlKey ? "redo" : undefined;
}

/** Undo and Redo, and their keys for as long as `keysApply`. */
export function undoButtons(
  step: (direction: Direction) => void,
  keysApply: () => boolean,
  scope: AbortSignal,
): Record<Direction, HTMLButtonElement> {
  const onKey = (event: KeyboardEvent) => {
    const direction = directionOf(event);
    if (!direction || !keysApply()) return;
    // A field would undo its own text as well.
    event.preventDefault();
    step(direction);
  };
  addEventListener("keydown", onKey, { signal: scope });

  const buttonFor = (direction: Direction, label: string) => {
    const content = [icon("undo"), h("span", "editor-wide", label)];
    const element = button(content, () => step(direction), `editor-${direction}`);
    element.setAttribute("aria-label", label);
    return element;
  };
  return { undo: buttonFor("undo", "Undo"), redo: buttonFor("redo", "Redo") };
}

export function undoLegend(): HTMLElement {
  const modifier = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  const legend = keyLegend([[modifier, "Z"], "undo"], [[modifier, "Shift", "Z"], "redo"]);
  return h("div", "editor-wide", legend);
}
