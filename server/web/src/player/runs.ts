import { Mode, type Progress } from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../connection/client";
import type { Game } from "../games/game";
import { gameNamed } from "../games/lookup";
import { gameLayout, Hud } from "../play/hud";
import { dailyLevels } from "../play/progress";
import { RunController } from "../play/run_controller";
import { button, type Child, fill, h, link, note, row } from "../ui/dom";
import { reasonOf } from "../ui/errors";
import { refresh, type View } from "../ui/shell";
import { sleep } from "../ui/time";
import { count, number, ordinal } from "../ui/words";

/** A line that fills in with the player's place on a board, if they have one. */
function placeOn(board: string, period: string, scope: AbortSignal) {
  const line = note();
  const find = async () => {
    const { id } = await signedIn();
    const page = await apiFor(scope).boards.listEntries({ board, aroundPlayerId: id, pageSize: 1 });
    const own = page.entries.find((entry) => entry.playerId === id);
    if (own)
      fill(
        line,
        link(
          `You are ${ordinal(own.rank)} of ${number(page.totalSize)} ${period}`,
          `#/boards/${board}`,
          "",
        ),
      );
  };
  void find().catch((error) => {
    if (reasonOf(error) !== "NOT_FOUND") throw error;
  });
  return line;
}

function summary(title: string, { score, levelsBeaten }: Progress): Child[] {
  return [
    h("h2", "", title),
    h("b", "total", number(score)),
    note(`points, from ${count(levelsBeaten, "level")}`),
  ];
}

async function runView(
  game: Game,
  mode: Mode,
  scope: AbortSignal,
  ending: (controller: RunController, progress: Progress) => Child[],
) {
  const hud = new Hud(mode === Mode.DAILY ? `Daily ${game.title}` : game.title);
  const onEnd = (progress: Progress) =>
    controller.container.showOverlay(...ending(controller, progress));
  const controller: RunController = new RunController({ game, mode, hud, onEnd }, scope);
  await controller.load();
  return gameLayout(hud, controller.container.element);
}

export const endlessView: View = (scope, gameName) => {
  const game = gameNamed(gameName);
  return runView(game, Mode.ENDLESS, scope, (controller, progress) => [
    ...summary("Run over", progress),
    placeOn(`${game.name}.weekly`, "this week", scope),
    row(
      button("New run", () => controller.command("skip"), "primary"),
      button("Keep trying this level", () => controller.reopen()),
    ),
  ]);
};

export const dailyView: View = (scope, gameName) => {
  const game = gameNamed(gameName);
  return runView(game, Mode.DAILY, scope, (controller, progress) => {
    if (progress.endTime)
      void sleep(controller.clock.until(progress.endTime) + 1_000, scope).then(refresh);
    return [
      ...summary(
        progress.levelsBeaten === dailyLevels ? "All ten beaten!" : "That is today's run",
        progress,
      ),
      placeOn(`${game.name}.daily`, "today", scope),
      note("New levels come at midnight UTC."),
      row(link(`Play endless ${game.title}`, `#/play/${game.name}`, "button primary")),
    ];
  });
};
