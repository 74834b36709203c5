// Tabs and lists that lead from one address to another.
import type { GameInfo } from "@stonecutter/client/messages";
import { select, tabs } from "../ui/dom";

export type Choice = [label: string, address: string];

// More would not fit a phone.
const mostGameTabs = 3;

/** `shown` is added if the choices lack it, so that the list never names another. */
export function addressList(label: string, choices: Choice[], shown: Choice) {
  const all = choices.some(([, address]) => address === shown[1]) ? choices : [...choices, shown];
  const list = select(all, shown[1]);
  list.onchange = () => location.assign(list.value);
  list.setAttribute("aria-label", label);
  return list;
}

/** The server's games, studios' too. */
export function gameChoices(games: GameInfo[], shown: string, addressOf: (name: string) => string) {
  const choices = games.map(({ title, gameName }): Choice => [title, addressOf(gameName)]);
  const isListed = games.some(({ gameName }) => gameName === shown);
  return games.length <= mostGameTabs && isListed
    ? tabs(choices, addressOf(shown))
    : addressList("Game", choices, [shown, addressOf(shown)]);
}
