// The player's place in the game. It is saved at each change, so that a reload, a second tab and a
// start with no network all go on from it.
import type { Progress } from "@stonecutter/client/messages";
import {
  type Board,
  judge,
  MOST_SLIDES,
  play,
  readLevel,
  type Slide,
  writeSlides,
} from "../src/rules.js";
import { store } from "./client.js";

export interface Game
  extends Pick<Progress, "turn" | "phase" | "triesLeft" | "levelsBeaten" | "score" | "canSkip"> {
  playerId: string;
  levelId: string;
  /** In the text that the rules read. */
  level: string;
  slides: Slide[];
}

export function gameOf(playerId: string, progress: Progress): Game {
  const { turn, phase, triesLeft, levelsBeaten, score, canSkip, level } = progress;
  if (level?.puzzle.case !== "custom") throw new Error("the server dealt no level of gridlock");
  const dealt = { levelId: level.id, level: level.puzzle.value.text, slides: [] };
  return { playerId, turn, phase, triesLeft, levelsBeaten, score, canSkip, ...dealt };
}

export const boardOf = ({ level, slides }: Game): Board =>
  play(readLevel(level).board, slides).board;

/** What the server will say, since its program judges with the same function. */
export const predict = ({ level, slides }: Game) => judge(level, writeSlides(slides));

/** A car that is moved twice running has made one slide. */
export function withSlide(game: Game, { name, by }: Slide): Game {
  const last = game.slides.at(-1);
  const again = last?.name === name;
  const earlier = again ? game.slides.slice(0, -1) : game.slides;
  const total = again ? last.by + by : by;
  if (earlier.length >= MOST_SLIDES) return game;
  return { ...game, slides: total === 0 ? earlier : [...earlier, { name, by: total }] };
}

export const save = (game: Game): void => store.set("game", JSON.stringify(game));

/** Nothing if none is saved, or the rules cannot read it. */
export function load(): Game | undefined {
  try {
    const game: Game = JSON.parse(store.get("game") ?? "");
    predict(game);
    return game;
  } catch {
    return undefined;
  }
}
