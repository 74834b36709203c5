import { button, type Child, fill, h, note, row } from "./dom";

/** Shows a dialog until it is closed or `scope` ends, and says whether it was answered with yes. */
function ask(scope: AbortSignal, title: Child[], content: (dialog: HTMLDialogElement) => Child[]) {
  if (scope.aborted) return Promise.resolve(false);
  // With the focus here, a long dialog opens at its top, and a held key presses nothing.
  const heading = h("h2", { id: "dialog-title", tabIndex: -1 }, ...title);
  const dialog = h("dialog", "card");
  fill(dialog, heading, ...content(dialog));
  dialog.setAttribute("aria-labelledby", heading.id);
  // It may open under the pointer that asked for it.
  dialog.addEventListener("click", (click) => click.detail > 1 && click.stopPropagation(), true);
  document.body.append(dialog);
  dialog.showModal();
  (dialog.querySelector("input") ?? heading).focus();
  const cancel = () => dialog.close();
  scope.addEventListener("abort", cancel);
  return new Promise<boolean>((resolve) => {
    dialog.onclose = () => {
      scope.removeEventListener("abort", cancel);
      dialog.remove();
      resolve(dialog.returnValue === "yes" && !scope.aborted);
    };
  });
}

/** Asks before something that cannot be taken back. If `scope` ends first, the answer is no. */
export function confirmed(
  scope: AbortSignal,
  title: Child | Child[],
  text: Child | Child[],
  verb: string,
  ...extra: Child[]
): Promise<boolean> {
  return ask(scope, [title].flat(), (dialog) => [
    note(...[text].flat()),
    ...extra,
    row(
      button("Cancel", () => dialog.close()),
      button(verb, () => dialog.close("yes"), "danger"),
    ),
  ]);
}

/** Something to read, with a button beside the one that closes it. */
export async function inform(scope: AbortSignal, title: string, content: Child, other: Child) {
  await ask(scope, [title], (dialog) => [
    content,
    row(
      other,
      button("Close", () => dialog.close(), "primary"),
    ),
  ]);
}
