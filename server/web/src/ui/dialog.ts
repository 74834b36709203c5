import { button, type Child, h, note, row } from "./dom";

/** Asks before something that cannot be taken back. */
export function confirmed(title: string, text: string, verb: string, extra?: Child) {
  const dialog = h("dialog", "card", h("h2", "", title), note(text), extra);
  const yes = button(verb, () => dialog.close("yes"), "danger");
  dialog.append(
    row(
      button("Cancel", () => dialog.close()),
      yes,
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise<boolean>((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

const toasts = h("div", "toasts");
toasts.setAttribute("role", "status");

export function toast(text: string, tone: "" | "bad" = ""): void {
  const element = h("p", `toast ${tone}`, text);
  if (!toasts.isConnected) document.body.append(toasts);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), tone ? 8_000 : 3_500);
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
