import { Mode, type Playlist } from "@stonecutter/client/messages";
import { triesPerLevel } from "@stonecutter/client/rules";
import type { Game } from "../games/game";

/** One way of playing one game, and as much of its format as a player is told. */
export interface Course {
  readonly game: Game;
  readonly mode: Mode;
  readonly playlist?: Playlist;
  readonly title: string;
  /** For each level. 0 for any number. */
  readonly tries: number;
  readonly skips: boolean;
  /** 0 for no robots. */
  readonly winsPerRobot: number;
  /** Absent where nothing scores. */
  readonly basePoints?: number;
  /** Absent unless its levels are a list. */
  readonly levelCount?: number;
}

export const raceLevels = 5;

const asTheDaily = { tries: triesPerLevel, skips: false, winsPerRobot: 0, basePoints: 10 };

export const endlessCourse = (game: Game): Course => ({
  ...asTheDaily,
  game,
  mode: Mode.ENDLESS,
  title: game.title,
  skips: true,
  winsPerRobot: 5,
});

export const dailyCourse = (game: Game): Course => ({
  ...asTheDaily,
  game,
  mode: Mode.DAILY,
  title: `Daily ${game.title}`,
  levelCount: 10,
});

export const raceCourse = (game: Game): Course => ({
  game,
  mode: Mode.RACE,
  title: `${game.title} race`,
  tries: 0,
  skips: false,
  winsPerRobot: 0,
  levelCount: raceLevels,
});

export const playlistCourse = (game: Game, playlist: Playlist): Course => ({
  ...asTheDaily,
  ...playlist.format,
  game,
  mode: Mode.PLAYLIST,
  playlist,
  title: playlist.title,
  levelCount: playlist.levelCount || undefined,
});

/** How a request names it. */
export const requestOf = ({ game, mode, playlist }: Course) => ({
  game: game.id,
  mode,
  playlist: playlist?.name,
});

/** How the browser's storage does. */
export const keyOf = ({ game, mode, playlist }: Course) =>
  [game.id, mode, playlist?.name].filter(Boolean).join(".");
