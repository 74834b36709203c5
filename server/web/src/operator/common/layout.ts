// The pieces that the console's views are made of.
import { bar, button, type Child, h, link, note, row, stat } from "../../ui/dom";
import { refresh } from "../../ui/shell";
import { number } from "../../ui/words";

export function page(title: Child | Child[], actions: Child[], ...content: Child[]) {
  const heading = h("div", "heading", h("h1", "", ...[title].flat()), row(...actions));
  return h("div", "page console", heading, ...content);
}

export const refreshButton = () => button("Refresh", refresh);

/** A table whose rows turn into blocks on a narrow screen, so its cells must explain themselves. */
export const stacked = (table: HTMLElement) => h("div", "stacked", table);

type TagTone = "" | "good" | "warning" | "bad";

export const tag = (text: string, tone: TagTone = "") => h("span", `tag ${tone}`, text);

/** Something, with a quieter line beneath it. */
export function captioned(main: Child | Child[], ...caption: Child[]) {
  return h("div", "captioned", h("div", "", ...[main].flat()), note(...caption));
}

/** A link that stands alone, as in a cell. */
export const itemLink = (label: Child | Child[], href: string) => link(label, href, "item");

/** What somebody typed, kept from reordering or covering the text around it. */
export const typed = (text: string) => h("bdi", "typed", text);

export function figures(values: Record<string, number | string>) {
  const each = Object.entries(values).map(([label, value]) =>
    stat(label, typeof value === "number" ? number(value) : value),
  );
  return h("div", "stats", ...each);
}

export function facts(values: Record<string, Child>) {
  const each = Object.entries(values).flatMap(([label, value]) =>
    value ? [h("dt", "", label), h("dd", "", value)] : [],
  );
  return h("dl", "facts", ...each);
}

export const gauge = (share: number, text: string, style = "") =>
  h("span", "measure", bar(share, style), h("span", "", text));
