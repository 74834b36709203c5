import type { Api } from "@stonecutter/client";
import { type GameInfo, Mode } from "@stonecutter/client/messages";
import { apiFor, client } from "../connection/client";
import { entryOf } from "../connection/lookups";
import type { Game } from "../games/game";
import { findGame, games } from "../games/lookup";
import { card, fill, h, link, note, row } from "../ui/dom";
import { reasonOf } from "../ui/errors";
import { icon } from "../ui/icons";
import type { View } from "../ui/shell";
import { count, number } from "../ui/words";
import { openPlaylistsCard } from "./open_playlists";
import { unfinishedRaceCard } from "./race/entry";

function previewLink(game: Game, scope: AbortSignal) {
  const picture = game.createPreview?.(scope);
  if (!picture) return undefined;
  picture.inert = true;
  const preview = link(picture, `#/play/${game.name}`, "preview");
  preview.setAttribute("aria-label", game.title);
  return preview;
}

/** The player's endless run that goes on, and their best. Looking makes no player. */
async function recordIn(api: Api, { id, name }: Game) {
  const player = await client.currentPlayer();
  if (!player) return {};
  const [{ runs }, best] = await Promise.all([
    api.play.listRuns({ game: id, mode: Mode.ENDLESS, pageSize: 1 }),
    entryOf(api, `${name}.all-time`, player.id),
  ]);
  return { run: runs.find(({ endTime }) => !endTime), best };
}

/** A player who is gone is a newcomer here. */
function unlessGone(error: unknown): void {
  if (reasonOf(error) !== "UNKNOWN_DEVICE") throw error;
}

function gameCard(game: Game, scope: AbortSignal) {
  const { name, title, summary } = game;
  const play = link([icon("play"), `Play ${title}`], `#/play/${name}`, "button primary");
  const record = h("p", "record");
  const showRecord = async () => {
    const { run, best } = await recordIn(apiFor(scope), game);
    if (run) fill(play, icon("play"), `Continue ${title}`);
    fill(
      record,
      run && h("span", "", `Level ${run.levelsBeaten + 1}, ${count(run.score, "point")}`),
      best && h("span", "", "Your best ", h("b", "", number(best.score))),
    );
  };
  void showRecord().catch(unlessGone);
  const choices = row(
    play,
    link("Daily", `#/daily/${name}`),
    link("Practice", `#/practice/${name}`),
  );
  const preview = previewLink(game, scope);
  return h("section", "card feature", preview, h("h2", "", title), note(summary), record, choices);
}

function studioGamesCard(all: GameInfo[]) {
  const links = all
    .filter((game) => !findGame(game))
    .map(({ title, gameName }) => link(title, `#/boards/${gameName}.all-time`, "button wraps"));
  const why = note("These are played in their own apps. Their boards and replays are here.");
  return links.length > 0 && card("More games", why, row(...links));
}

function headline(): string {
  const total = ["One", "Two", "Three", "Four", "Five"][games.length - 1] ?? games.length;
  return `One stone. ${total} ${games.length === 1 ? "puzzle" : "puzzles"}.`;
}

/** The games are shown at once, and what the server adds goes beneath them. */
export const homeView: View = (scope) => {
  const api = apiFor(scope);
  const page = h(
    "div",
    "page",
    h(
      "div",
      "intro",
      h("h1", "", headline()),
      note("Every level can be won, and every score can be watched again."),
    ),
    h("div", "columns", ...games.map((game) => gameCard(game, scope))),
  );
  const addTheRest = async () => {
    const { games: all } = await api.levels.listGames({});
    const cards = await Promise.all([
      (await client.currentPlayer()) && unfinishedRaceCard(api),
      openPlaylistsCard(api, all),
      studioGamesCard(all),
    ]);
    page.append(...cards.filter((each) => each instanceof Node));
  };
  void addTheRest();
  return page;
};
