import { type Child, h } from "./dom";

const toasts = h("div", "toasts");
toasts.setAttribute("role", "status");

export function toast(text: Child | Child[], tone: "" | "bad" = ""): void {
  const element = h("p", `toast ${tone}`, ...[text].flat());
  if (!toasts.isConnected) document.body.append(toasts);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), tone ? 8_000 : 3_500);
}
