import type { Level, LevelStats } from "@stonecutter/client/messages";
import { findGame } from "../../games/lookup";
import { card, h, link, note } from "../../ui/dom";
import { noteBox } from "../../ui/status_box";
import { count, gradeTitle, percent, when } from "../../ui/words";
import type { AdminView } from "../access";
import { addressOf, orNotFound } from "../common/address";
import { serversGames, titleIn } from "../common/games";
import { facts, figures, page } from "../common/layout";
import { levelPicture } from "./picture";
import { levelTags, retireButton } from "./status";

function difficultyCard(level: Level, stats: LevelStats) {
  const { difficulty, learnedDifficulty, uncertainty, expectedDifficulty, players } = stats;
  return card(
    "Difficulty",
    figures({
      Rated: `${difficulty}, ${gradeTitle(level.grade).toLowerCase()}`,
      Learned: `${learnedDifficulty} ± ${uncertainty}`,
      "Usual for its rating": expectedDifficulty,
    }),
    note(
      "The rating prices the level. The learned figure is about how many in 1,000 players fail it at first",
      players > 0
        ? `, from ${count(players, "player")}.`
        : ". Nobody has played it, so it is a guess.",
    ),
  );
}

function playsCard({ players, firstTryWins, tries, wins, skips, lostRuns }: LevelStats) {
  return card(
    "Plays",
    figures({
      Players: players,
      "Won first try": players > 0 ? percent(firstTryWins / players) : "–",
      Tries: tries,
      Wins: wins,
      Skips: skips,
      "Runs lost": lostRuns,
    }),
  );
}

/** A studio's level and its solution are text, which is all there is to see if it cannot draw. */
function textOf({ puzzle, solution }: Level) {
  const code = (text: string) => h("code", "", text);
  return facts({
    Level: puzzle.case === "custom" && code(puzzle.value.text),
    Solution: solution?.kind.case === "custom" && code(solution.kind.value.text),
  });
}

export const levelView: AdminView = async (admin, _scope, id = "") => {
  const [{ level, stats, secret }, games] = await Promise.all([
    admin.getLevel({ id }).catch(orNotFound("no level has this id.")),
    serversGames(admin),
  ]);
  if (!level || !stats) throw new Error("the server sent no level");
  const game = games.find(({ gameName }) => gameName === stats.gameName);
  const builtIn = findGame(stats);
  return page(
    [`A level of ${titleIn(games, stats)}`, ...levelTags(stats)],
    [
      builtIn?.createEditor && link("Open in the editor", addressOf("editor", builtIn.name, id)),
      retireButton(admin, stats),
    ],
    facts({ Id: h("code", "", id), Published: when(stats.importTime) }),
    secret && noteBox("neutral", "Secret", "Players cannot see it yet."),
    h(
      "div",
      "columns",
      card("The level", levelPicture(admin, id, game), textOf(level)),
      game?.canDraw && card("Its solution", levelPicture(admin, id, game, true)),
    ),
    h("div", "columns", difficultyCard(level, stats), playsCard(stats)),
  );
};
