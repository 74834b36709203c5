import type { Progress } from "@stonecutter/client/messages";
import { apiFor } from "../connection/client";
import { playlistNamed } from "../connection/lookups";
import { gameNamed } from "../games/lookup";
import { type Course, dailyCourse, endlessCourse, playlistCourse } from "../play/course";
import { gameLayout } from "../play/hud";
import { RunController } from "../play/run_controller";
import { button, type Child, h, link, note, row } from "../ui/dom";
import { refresh, type View } from "../ui/shell";
import { count, when } from "../ui/words";
import { resultOf } from "./ending";

/** What a mode says at the end of a run, around its result. */
interface Ending {
  title: string;
  text?: string;
  ways: Child[];
}

async function runView(
  course: Course,
  scope: AbortSignal,
  endingOf: (progress: Progress, periodOver: boolean, controller: RunController) => Ending,
) {
  const onEnd = (progress: Progress, periodOver: boolean) => {
    const { title, text, ways } = endingOf(progress, periodOver, controller);
    const result = resultOf(course, progress, periodOver, scope);
    controller.container.showOverlay(h("h2", "", title), ...result, note(text), row(...ways));
  };
  const controller: RunController = new RunController(course, { onEnd }, scope);
  await controller.load();
  return gameLayout(controller.hud, controller.container.element);
}

export const endlessView: View = (scope, gameName) =>
  runView(endlessCourse(gameNamed(gameName)), scope, (_progress, _periodOver, controller) => ({
    title: "Run over",
    ways: [
      button("New run", () => controller.command("skip"), "primary"),
      button("Keep trying, unscored", () => controller.reopen()),
    ],
  }));

export const dailyView: View = (scope, gameName) => {
  const course = dailyCourse(gameNamed(gameName));
  const { name, title } = course.game;
  return runView(course, scope, ({ levelsBeaten }, periodOver) => {
    if (periodOver)
      return { title: "The day is over", ways: [button("Play the new day", refresh, "primary")] };
    return {
      title: levelsBeaten === course.levelCount ? "All ten beaten!" : "That is today's run",
      text: "New levels come at midnight UTC.",
      ways: [link(`Play endless ${title}`, `#/play/${name}`, "button primary")],
    };
  });
};

export const playlistView: View = async (scope, gameName, name = "") => {
  const game = gameNamed(gameName);
  const playlist = await playlistNamed(apiFor(scope), game.name, name);
  return runView(playlistCourse(game, playlist), scope, (progress, periodOver, controller) => {
    const { levelsBeaten, levelCount, canRestart, runsLeft, endTime } = progress;
    if (periodOver)
      return { title: "This round is over", ways: [button("Play the next", refresh, "primary")] };
    const home = link("Home", "#/", canRestart ? "button" : "button primary");
    if (endTime && controller.clock.until(endTime) === 0)
      return { title: "This playlist has ended", ways: [home] };
    const title = levelsBeaten === levelCount ? "Every level beaten!" : "Run over";
    if (canRestart) {
      const again = button("Play again", () => controller.command("restart"), "primary");
      const text = runsLeft === undefined ? "" : `You have ${count(runsLeft, "run")} left.`;
      return { title, text, ways: [again, home] };
    }
    const isLastRound = !endTime || endTime.seconds === playlist.endTime?.seconds;
    const next = isLastRound ? "" : ` until ${when(endTime)}`;
    return { title, text: `You have no more runs${next}.`, ways: [home] };
  });
};
