import type { Game as GameId, Level } from "@stonecutter/client/messages";
import { NotFound } from "../ui/errors";
import * as builtIn from "./built_in";
import type { Game, Puzzle } from "./game";

/** A run, race, board or stock, which may be of a game that only the server has. */
interface OfGame {
  game: GameId;
  gameName?: string;
}

export const games: readonly Game[] = Object.values<Game>(builtIn).sort((a, b) => a.id - b.id);

function required<T>(found: T | undefined): T {
  if (found === undefined) throw new NotFound("this page does not have that game.");
  return found;
}

export const findGameNamed = (name: string) => games.find((game) => game.name === name);
export const findGame = ({ game }: OfGame) => games.find(({ id }) => id === game);
export const gameTitleOf = (subject: OfGame) =>
  findGame(subject)?.title ?? (subject.gameName || "Unknown game");

// The rest throw for a game that the page lacks, so that a view of it says so.

export const gameOf = (subject: OfGame) => required(findGame(subject));

/** An address that names no game means the first. */
export const gameNamed = (name?: string) => required(name ? findGameNamed(name) : games[0]);

export const gameOfLevel = (level: Level) => required(games.find((game) => game.puzzleOf(level)));

export const puzzleOf = (level: Level): Puzzle => required(gameOfLevel(level).puzzleOf(level));
