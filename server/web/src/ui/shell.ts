import { loadRules } from "@stonecutter/client/rules";
import { connection } from "../connection/options";
import { button, card, fill, h, link, narrowPage, note, row } from "./dom";
import { isCancellation, messageOf, NotFound, namesNothing } from "./errors";
import { toast } from "./toast";
import { arriveAt, type Place } from "./trail";
import { trouble } from "./trouble";

/** What is shown at #/name/part/…. Its work ends when `scope` does, as the visitor leaves. */
export type View = (scope: AbortSignal, ...parts: string[]) => HTMLElement | Promise<HTMLElement>;

/** An item is marked in its own view, and in any others that it lists. */
export type Menu = [label: string, view: string, ...others: string[]][];

export interface Site {
  title: string;
  menu: Menu;
  views: Record<string, View>;
  /** An error in its visitors' words. By default they are the error's own. */
  explain?(error: unknown): string;
}

const nav = h("nav");
nav.setAttribute("aria-label", "Site");
let shownMenu: Menu = [];

function route(): { name: string; parts: string[] } {
  const [name = "", ...parts] = location.hash.split("/").slice(1);
  return { name, parts };
}

export function showMenu(menu: Menu): void {
  shownMenu = menu;
  const { name } = route();
  const links = menu.map(([label, ...views]) =>
    link(label, `#/${views[0]}`, views.includes(name) ? "current" : ""),
  );
  fill(nav, ...links);
}

/** Shows the view of the present address afresh, and keeps the visitor's place in it. */
export function refresh(): void {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function problemPage(error: unknown, text: string) {
  const missing = namesNothing(error);
  const ways = row(
    !missing && button("Try again", refresh, "primary"),
    history.length > 1 && button("Go back", () => history.back()),
    link("Home", "#/"),
  );
  const title = missing ? "Nothing here" : "This cannot be shown";
  return narrowPage(card(title, note(text), ways));
}

export function start({ title, menu, views, explain = messageOf }: Site): void {
  const brand = link([h("img", { src: "icon.svg", alt: "" }), h("span", "", title)], "#/", "brand");
  brand.setAttribute("aria-label", title);
  const main = h("main", { tabIndex: -1 });
  fill(document.body, h("header", "site", brand, nav), trouble, main);
  shownMenu = menu;

  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    if (!isCancellation(event.reason)) toast(explain(event.reason), "bad");
  });

  let rules: Promise<void> | undefined;
  const contentOf = async (scope: AbortSignal) => {
    const { name, parts } = route();
    try {
      rules ??= loadRules("rules.wasm", connection).catch((error) => {
        rules = undefined;
        throw error;
      });
      await rules;
      const view = Object.hasOwn(views, name) ? views[name] : undefined;
      if (!view) throw new NotFound("check the link.");
      return await view(scope, ...parts);
    } catch (error) {
      return problemPage(error, explain(error));
    }
  };

  let scope = new AbortController();
  let shown: Place | undefined;
  const show = async () => {
    scope.abort();
    scope = new AbortController();
    const { signal } = scope;
    if (shown) shown.scrollTop = main.scrollTop;
    const place = arriveAt(location.hash || "#/");
    if (place !== shown) {
      shown = undefined;
      fill(main, h("p", "loading", "Loading…"));
      main.focus();
    }
    showMenu(shownMenu);
    main.setAttribute("aria-busy", "true");
    const content = await contentOf(signal);
    if (signal.aborted) return;
    main.removeAttribute("aria-busy");
    fill(main, content);
    main.scrollTop = place.scrollTop;
    shown = place;
    document.title = [main.querySelector("h1")?.textContent, title].filter(Boolean).join(" · ");
  };
  addEventListener("hashchange", show);
  void show();
}
