import { button, type Child, h, note, row } from "./dom";

/** Asks before something that cannot be taken back. If `scope` ends first, the answer is no. */
export function confirmed(
  scope: AbortSignal,
  title: Child | Child[],
  text: Child | Child[],
  verb: string,
  ...extra: Child[]
): Promise<boolean> {
  if (scope.aborted) return Promise.resolve(false);
  const heading = h("h2", { id: "dialog-title" }, ...[title].flat());
  const dialog = h("dialog", "card", heading, note(...[text].flat()), ...extra);
  dialog.setAttribute("aria-labelledby", heading.id);
  const cancel = () => dialog.close();
  dialog.append(
    row(
      button("Cancel", cancel),
      button(verb, () => dialog.close("yes"), "danger"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  scope.addEventListener("abort", cancel);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      scope.removeEventListener("abort", cancel);
      dialog.remove();
      resolve(dialog.returnValue === "yes" && !scope.aborted);
    };
  });
}

const toasts = h("div", "toasts");
toasts.setAttribute("role", "status");

export function toast(text: Child | Child[], tone: "" | "bad" = ""): void {
  const element = h("p", `toast ${tone}`, ...[text].flat());
  if (!toasts.isConnected) document.body.append(toasts);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), tone ? 8_000 : 3_500);
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
