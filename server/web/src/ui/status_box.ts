import { type Child, h, note } from "./dom";
import { icon } from "./icons";

export type Tone = "good" | "bad" | "neutral";

const box = (tone: Tone, heading: Child[], ...children: Child[]) =>
  h("div", `status-box ${tone}`, h("b", "", ...heading), ...children);

/** A verdict, with a tick or a cross unless it is neutral. */
export function statusBox(tone: Tone, title: string, ...children: Child[]) {
  const mark = tone !== "neutral" && icon(tone === "good" ? "check" : "cross");
  return box(tone, [mark, title], ...children);
}

/** The same box with no mark, around one note. */
export const noteBox = (tone: Tone, title: string, ...text: Child[]) =>
  box(tone, [title], note(...text));
