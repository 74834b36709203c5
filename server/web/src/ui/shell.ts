import { loadRules } from "@stonecutter/client/rules";
import { connection } from "../connection/options";
import { toast } from "./dialog";
import { button, card, fill, h, link, note, row } from "./dom";
import { isCancellation, messageOf } from "./errors";
import { trouble } from "./trouble";

/** What is shown at #/name/part/…. Its work ends when `scope` does, as the visitor leaves. */
export type View = (scope: AbortSignal, ...parts: string[]) => HTMLElement | Promise<HTMLElement>;

export interface Site {
  title: string;
  menu: [label: string, view: string][];
  views: Record<string, View>;
}

/** Shows the view of the present address afresh. */
export function refresh(): void {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

function problem(title: string, text: string) {
  const back = button("Go back", () => history.back());
  return h("div", "page narrow", card(title, note(text), row(back, link("Home", "#/"))));
}

export function start({ title, menu, views }: Site): void {
  const links = menu.map(([label, view]) => link(label, `#/${view}`, ""));
  const brand = link([h("img", { src: "icon.svg", alt: "" }), h("span", "", title)], "#/", "brand");
  const main = h("main");
  fill(document.body, h("header", "site", brand, h("nav", "", ...links)), trouble, main);

  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (!isCancellation(event.reason)) toast(messageOf(event.reason), "bad");
  });

  const rules = loadRules("rules.wasm", connection);
  let scope = new AbortController();
  const show = async () => {
    scope.abort();
    scope = new AbortController();
    const { signal } = scope;
    const [name = "", ...parts] = location.hash.split("/").slice(1);
    for (const each of links) each.classList.toggle("current", each.hash === `#/${name}`);
    fill(main, h("p", "loading", "Loading…"));
    let content: HTMLElement;
    try {
      await rules;
      const view = Object.hasOwn(views, name) ? views[name] : undefined;
      content = (await view?.(signal, ...parts)) ?? problem("Nothing here", "Check the link.");
    } catch (error) {
      content = problem("This cannot be shown", messageOf(error));
    }
    if (!signal.aborted) fill(main, content);
  };
  addEventListener("hashchange", show);
  void show();
}
