import type { Api } from "@stonecutter/client";
import type { Level } from "@stonecutter/client/messages";
import { apiFor } from "../connection/client";
import type { Game } from "../games/game";
import { gameNamed, gameOfLevel } from "../games/lookup";
import { playFreely } from "../play/free_play";
import { gameLayout, Hud } from "../play/hud";
import { StageContainer } from "../stage/container";
import { button, fill, h } from "../ui/dom";
import { icon } from "../ui/icons";
import type { View } from "../ui/shell";
import { scopeWithin } from "../ui/time";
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

/** The address names the level, so a reload resumes it and a link shares it. */
export const practiceView: View = async (scope, gameName, levelId) => {
  const api = apiFor(scope);
  const named = levelId ? (await api.levels.getLevel({ id: levelId })).level : undefined;
  const game = named ? gameOfLevel(named) : gameNamed(gameName);
  const hud = new Hud(`${game.title} practice`);
  const container = new StageContainer(scope);
  let level = named ?? (await pick(api, game, 0));
  let round: AbortController | undefined;

  const play = async (hints: boolean) => {
    round?.abort();
    round = scopeWithin(scope);
    history.replaceState(null, "", `#/practice/${game.name}/${level.id}`);
    hud.describe(`Unscored · ${gradeTitle(level.grade)}`);
    container.clear();
    await playFreely(container, level, { assist: true, hints }, round.signal);
    await next();
  };
  const next = async () => {
    level = await pick(api, game, band.selectedIndex, level);
    void play(false);
  };
  const band = h("select", { onchange: next }, ...bands.map((name) => h("option", "", name)));
  band.setAttribute("aria-label", "Difficulty");
  band.selectedIndex = Math.min(bands.length - 1, Math.floor(level.difficulty / bandWidth));
  fill(hud.actions, band, button([icon("skip"), "Next"], next));
  void play(true);
  return gameLayout(hud, container.element);
};
