// The pieces that the console's views are made of.
import { stat } from "../../play/hud";
import { bar, type Child, field, form, h, link, note, row, select } from "../../ui/dom";
import { refresh } from "../../ui/shell";
import { number } from "../../ui/words";

export function page(title: Child | Child[], actions: Child[], ...content: Child[]) {
  const heading = h("div", "heading", h("h1", "", ...[title].flat()), row(...actions));
  return h("div", "page console", heading, ...content);
}

/** A card with no title of its own. */
export const panel = (...children: Child[]) => h("section", "card", ...children);

/** A table whose rows turn into blocks on a narrow screen, so its cells must explain themselves. */
export const stacked = (table: HTMLElement) => h("div", "stacked", table);

export type Tone = "" | "good" | "warning" | "bad";

export const tag = (text: string, tone: Tone = "") => h("span", `tag ${tone}`, text);

export function statusBox(tone: "good" | "neutral" | "bad", title: string, ...text: Child[]) {
  return h("div", `status-box ${tone}`, h("b", "", title), note(...text));
}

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

let lastChooser: string | undefined;

/** A list whose choices lead to other addresses. It has the focus there too, for the arrow keys. */
export function chooser(
  label: string,
  choices: [label: string, value: string][],
  current: string,
  addressFor: (value: string) => string,
) {
  const list = select(choices, current);
  list.onchange = () => {
    lastChooser = label;
    location.assign(addressFor(list.value));
  };
  if (lastChooser === label) {
    lastChooser = undefined;
    requestAnimationFrame(() => list.focus());
  }
  return field(label, list);
}

/** A form that leads to the address of what is typed in it. */
export function finder(label: string, addressFor: (text: string) => string, value = "") {
  const input = h("input", { type: "search", value, required: true, spellcheck: false });
  input.pattern = ".*\\S.*";
  const find = () => {
    const before = location.hash;
    location.assign(addressFor(input.value.trim()));
    if (location.hash === before) refresh();
  };
  return form(find, "Find", field(label, input));
}
