import type {
  DropOutStep,
  GetPlaylistDropOutResponse,
  Playlist,
} from "@stonecutter/client/messages";
import { card, h, note } from "../../ui/dom";
import { count, number, percent } from "../../ui/words";
import { figures, itemLink } from "../common/layout";
import { levelAddress } from "../levels/status";

const ways = [
  ["lost", "ran out of tries"],
  ["resigned", "resigned"],
  ["stopped", "left it unfinished"],
] as const;

// A long run without a list is shown in stretches of several levels. A long list scrolls.
const mostBars = 40;

interface Stretch extends Omit<DropOutStep, "$typeName"> {
  label: string;
}

const droppedAt = (stretch: Stretch) => ways.reduce((sum, [way]) => sum + stretch[way], 0);

function stretchesOf(steps: DropOutStep[], isList: boolean): Stretch[] {
  const length = isList ? 1 : Math.ceil(steps.length / mostBars);
  return steps.flatMap((step, index) => {
    if (index % length !== 0) return [];
    const own = steps.slice(index, index + length);
    const total = (way: (typeof ways)[number][0]) => own.reduce((sum, it) => sum + it[way], 0);
    const label = own.length > 1 ? `${index + 1}–${index + own.length}` : `Level ${index + 1}`;
    const sums = { lost: total("lost"), resigned: total("resigned"), stopped: total("stopped") };
    return [{ ...step, ...sums, label }];
  });
}

function barOf(stretch: Stretch, players: number) {
  const { label, levelId, reached } = stretch;
  const part = (className: string, amount: number) => {
    const element = h("i", className);
    element.style.width = `${(100 * amount) / players}%`;
    return element;
  };
  const losses = ways
    .filter(([way]) => stretch[way] > 0)
    .map(([way, words]) => `${number(stretch[way])} ${words}`);
  return h(
    "li",
    "",
    levelId ? itemLink(label, levelAddress(levelId)) : h("b", "", label),
    h(
      "span",
      "parts",
      part("went-on", reached - droppedAt(stretch)),
      ...ways.map(([way]) => part(way, stretch[way])),
    ),
    note([`${number(reached)} reached it`, ...losses].join(" · ")),
  );
}

const legend = () =>
  h(
    "p",
    "legend",
    ...[["went-on", "went on"], ...ways].map(([way, words]) => h("span", "", h("i", way), words)),
  );

export function dropOutCard({ levelCount }: Playlist, dropOut: GetPlaylistDropOutResponse) {
  const { players, runs, finished, steps, truncated } = dropOut;
  const title = "Where players drop out";
  if (players === 0) return card(title, note("Nobody has played in this period."));
  const stretches = stretchesOf(
    steps.filter(({ reached }) => reached > 0),
    levelCount > 0,
  );
  const [worst] = [...stretches].sort((a, b) => droppedAt(b) - droppedAt(a));
  return card(
    title,
    figures({
      Players: players,
      Runs: runs,
      Finished: `${number(finished)} (${percent(finished / players)})`,
      ...(worst && droppedAt(worst) > 0 && { "Most stop at": worst.label }),
    }),
    note(
      "Each player counts once, by their furthest run. While the period is open, an unfinished run may yet go on.",
      truncated && ` Only the latest ${count(runs, "run")} are counted.`,
    ),
    legend(),
    h(
      "ol",
      `drop-out ${stretches.length > mostBars ? "long" : ""}`,
      ...stretches.map((stretch) => barOf(stretch, players)),
    ),
  );
}
