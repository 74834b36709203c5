import { button, type Child, h, link, note } from "./dom";
import { icon } from "./icons";
import { presentPlace } from "./trail";
import { number } from "./words";

export interface Row {
  cells: Child[];
  /** A click anywhere on the row goes here. A cell should hold the link too, for keyboards. */
  href?: string;
  className?: string;
}

/** A heading that begins with "#" is of numbers, and one that begins with "?" may be left out on
 * a narrow screen. */
export function table(headings: string[], rows: Row[] = []) {
  const classOf = (column: number) =>
    ({ "#": "number", "?": "optional" })[headings[column]?.charAt(0) ?? ""] ?? "";
  const head = headings.map((text, i) =>
    h(text ? "th" : "td", classOf(i), text.replace(/^[#?]/, "")),
  );
  const body = h("tbody");
  const add = ({ cells, href, className = "" }: Row) => {
    const tr = h("tr", className, ...cells.map((cell, i) => h("td", classOf(i), cell)));
    if (href) {
      tr.classList.add("linked");
      tr.onclick = ({ target }) => {
        if (!(target as Element).closest("a, button")) location.assign(href);
      };
    }
    body.append(tr);
  };
  rows.forEach(add);
  const top = headings.some(Boolean) && h("thead", "", h("tr", "", ...head));
  return { element: h("table", "", top, body), add };
}

/** A table with a button for each further page. It begins with as many as the visitor left it with. */
export async function pagedTable(
  headings: string[],
  empty: string,
  fetchPage: (pageToken: string) => Promise<{ rows: Row[]; nextPageToken: string }>,
): Promise<HTMLElement> {
  const { element, add } = table(headings);
  const place = presentPlace();
  const key = headings.join();
  const wanted = place?.pages.get(key) ?? 1;
  let pages = 0;
  let total = 0;
  let pageToken = "";
  const load = async () => {
    const { rows, nextPageToken } = await fetchPage(pageToken);
    rows.forEach(add);
    total += rows.length;
    pageToken = nextPageToken;
    more.hidden = !pageToken;
    place?.pages.set(key, Math.max(wanted, ++pages));
  };
  const more = button("Show more", load);
  do await load();
  while (pageToken && pages < wanted);
  return total > 0 || pageToken ? h("div", "paged", element, more) : note(empty);
}

/** The cell that leads to a replay. */
export function watchLink(href: string) {
  const made = link([icon("play"), h("span", "label", "Watch")], href, "watch");
  made.setAttribute("aria-label", "Watch");
  return made;
}

/** The first three have the colours of medals. */
export const rankBadge = (rank: number) => h("span", `rank rank-${rank}`, number(rank));
