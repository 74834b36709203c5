import type { GameInfo } from "@stonecutter/client/messages";
import { gameTitleOf } from "../../games/lookup";
import { NotFound } from "../../ui/errors";
import type { Admin } from "../access";
import { chooser } from "./filters";

/** The server's games, studios' among them. `gameName` is from the address, and may be empty. */
export async function serversGames(admin: Admin, gameName = ""): Promise<GameInfo[]> {
  const { games } = await admin.open.levels.listGames({});
  if (gameName && !games.some((game) => game.gameName === gameName))
    throw new NotFound("the server does not have that game.");
  return games;
}

export const titleIn = (games: GameInfo[], subject: Pick<GameInfo, "game" | "gameName">) =>
  games.find(({ gameName }) => gameName === subject.gameName)?.title ?? gameTitleOf(subject);

export const gameChoices = (games: GameInfo[]) =>
  games.map(({ title, gameName }): [string, string] => [title, gameName]);

export const gameChooser = (
  games: GameInfo[],
  gameName: string,
  addressFor: (gameName: string) => string,
) => chooser("Game", [["Every game", ""], ...gameChoices(games)], gameName, addressFor);
