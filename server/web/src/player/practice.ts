import type { Api } from "@stonecutter/client";
import { Code, type Level, type Move } from "@stonecutter/client/messages";
import { findAnswer } from "../answers/find_answer";
import { apiFor } from "../connection/client";
import { Stored } from "../connection/storage";
import type { Game } from "../games/game";
import { gameNamed, gameOfLevel, puzzleOf } from "../games/lookup";
import { freeLayout, shrinkingButton } from "../play/free_layout";
import { FreeRounds } from "../play/free_play";
import { Hud } from "../play/hud";
import { button, fill, h } from "../ui/dom";
import { codeOf, NotFound } from "../ui/errors";
import { scopeWithin } from "../ui/scope";
import type { View } from "../ui/shell";
import { toast } from "../ui/toast";
import { gradeTitle } from "../ui/words";

const bandWidth = 250;
const bands = ["Gentle", "Tricky", "Tough", "Fiendish"];

/** Any level of the band but the present one, from a random place in it. */
async function pick(api: Api, game: Game, band: number, present?: Level): Promise<Level> {
  const lowest = band * bandWidth;
  const starts = [lowest + Math.floor(Math.random() * bandWidth), lowest, 0];
  for (const minDifficulty of starts) {
    const maxDifficulty = lowest + bandWidth;
    const { levels } = await api.levels.findLevels({
      game: game.id,
      minDifficulty,
      maxDifficulty,
      pageSize: 20,
    });
    const others = levels.filter((level) => level.id !== present?.id);
    const chosen = others[Math.floor(Math.random() * others.length)];
    if (chosen) return chosen;
  }
  if (present) return present;
  throw new Error("the server has no levels to practise on yet; try again in a moment");
}

async function levelWithId(api: Api, id: string): Promise<Level | undefined> {
  try {
    return (await api.levels.getLevel({ id })).level;
  } catch (error) {
    const code = codeOf(error);
    if (code !== Code.NOT_FOUND && code !== Code.INVALID_ARGUMENT) throw error;
    throw new NotFound("there is no level to practise at this address. Check the link.");
  }
}

function ghostSwitch() {
  const hidden = new Stored<boolean>("practice.ghostHidden");
  let on = !hidden.get();
  const element = button("Ghost", () => {
    hidden.set(on || undefined);
    on = !on;
    element.setAttribute("aria-pressed", `${on}`);
  });
  element.setAttribute("aria-pressed", `${on}`);
  return { element, isOn: () => on };
}

/** The address names the level, so a reload resumes it and a link shares it. */
export const practiceView: View = async (scope, gameName, levelId) => {
  const api = apiFor(scope);
  const named = levelId ? await levelWithId(api, levelId) : undefined;
  const game = named ? gameOfLevel(named) : gameNamed(gameName);
  const hud = new Hud(`${game.title} practice`);
  const ghost = ghostSwitch();
  let level = named ?? (await pick(api, game, 0));
  let answer: Move | undefined;
  let hints = true;
  let errand: AbortController | undefined;

  /** The player's latest wish ends any search for an answer or a level that is under way. */
  const newErrand = () => {
    errand?.abort();
    errand = scopeWithin(scope);
    return errand.signal;
  };
  const rounds = new FreeRounds(scope, (outcome) => {
    newErrand();
    hints = false;
    const puzzle = puzzleOf(level);
    const ways = [button("Next level", next, "primary"), button("Play it again", () => play())];
    rounds.end(puzzle.describe(outcome), puzzle.explain(outcome), ...ways);
  });
  const play = (shown?: Move) => {
    newErrand();
    history.replaceState(null, "", `#/practice/${game.name}/${level.id}`);
    hud.describe(`Unscored · ${gradeTitle(level.grade)}`);
    void rounds.begin(level, { assist: true, hints, ghost: ghost.isOn }, shown);
  };
  const next = async () => {
    level = await pick(apiFor(newErrand()), game, band.selectedIndex, level);
    answer = undefined;
    play();
  };
  const showAnswer = async () => {
    const signal = newErrand();
    if (!answer) rounds.container.announce("plain", "Working it out…");
    answer ??= await findAnswer(level, signal);
    if (answer) play(answer);
    else toast("No answer was found in time. The level does have one.");
  };

  const band = h("select", { onchange: next }, ...bands.map((name) => h("option", "", name)));
  band.setAttribute("aria-label", "Difficulty");
  band.selectedIndex = Math.min(bands.length - 1, Math.floor(level.difficulty / bandWidth));
  const answering = shrinkingButton("Show the answer", "Answer", showAnswer);
  fill(hud.stats, band);
  fill(
    hud.actions,
    ghost.element,
    button("Retry", () => play()),
    answering,
    button("Next", next),
  );
  play();
  return freeLayout(hud, rounds.container);
};
