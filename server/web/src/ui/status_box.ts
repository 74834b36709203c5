import { type Child, h } from "./dom";
import { icon } from "./icons";

export type Tone = "good" | "bad" | "neutral";

/** A verdict, with a tick or a cross unless it is neutral. */
export function statusBox(tone: Tone, title: string, ...children: Child[]) {
  const mark = tone !== "neutral" && icon(tone === "good" ? "check" : "cross");
  return h("div", `status-box ${tone}`, h("b", "", mark, title), ...children);
}
