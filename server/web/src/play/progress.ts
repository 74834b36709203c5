import { Mode, Phase, type Progress } from "@stonecutter/client/messages";
import { triesPerLevel } from "@stonecutter/client/rules";
import { confirmed } from "../ui/dialog";
import { button, fill, h, pips } from "../ui/dom";
import { icon } from "../ui/icons";
import { every } from "../ui/time";
import { count, duration, gradeTitle, number } from "../ui/words";
import { type Hud, stat } from "./hud";
import type { RunController } from "./run_controller";

export const dailyLevels = 10;
export const raceLevels = 5;

function placeOf(mode: Mode, { phase, levelsBeaten, levelIndex = 0 }: Progress): string {
  if (phase === Phase.WAITING) return "Starting";
  if (phase === Phase.WARM_UP) return "Warm-up";
  if (phase === Phase.OVER) return "Run over";
  if (mode === Mode.ENDLESS) return `Level ${levelsBeaten + 1}`;
  return `Level ${levelIndex + 1} of ${mode === Mode.DAILY ? dailyLevels : raceLevels}`;
}

function triesOf({ phase, triesLeft }: Progress) {
  if (phase !== Phase.PLAYING && phase !== Phase.FINISHED) return "∞";
  return pips(triesLeft, triesPerLevel, `${count(triesLeft, "try", "tries")} left`);
}

function action(
  name: "skip" | "robot" | "flag",
  label: string,
  advice: string,
  run: () => unknown,
) {
  const made = button([icon(name), label], run);
  made.title = advice;

  return made;
}

function actionsOf(
  controller: RunController,
  mode: Mode,
  { phase, canSkip, robots }: Progress,
  scope: AbortSignal,
) {
  const playing = phase === Phase.PLAYING;
  const cost = playing ? "Another level, for one try" : "Another level";
  const skip = action("skip", "Skip", cost, () => controller.command("skip"));
  skip.disabled = !canSkip;
  const robot = action(
    "robot",
    "Robot",
    "A robot wins this level for you. Every fifth win earns one.",
    () => controller.command("robot"),
  );
  robot.append(h("span", "badge", `${robots}`));
  robot.disabled = robots === 0;
  const resign = action("flag", "End run", "End this run, and keep its score", async () => {
    const next = mode === Mode.DAILY ? "There is one run a day." : "The next starts from nothing.";
    if (await confirmed(scope, "End this run?", `Its score stands. ${next}`, "End run"))
      await controller.command("resign");
  });
  resign.disabled = !playing;
  return mode === Mode.ENDLESS ? [skip, robot, resign] : [resign];
}

/** Keeps the bar true to a progress, until `scope` ends. */
export function showProgress(
  hud: Hud,
  controller: RunController,
  mode: Mode,
  progress: Progress,
  scope: AbortSignal,
) {
  const { level, endTime, score, phase } = progress;
  hud.describe(placeOf(mode, progress), level && ` · ${gradeTitle(level.grade)}`);
  const left = h("span");
  if (endTime)
    every(250, scope, () => left.replaceChildren(duration(controller.clock.until(endTime))));
  const time = endTime && stat(mode === Mode.DAILY ? "Day ends" : "Time left", left);
  if (mode === Mode.RACE) {
    fill(hud.stats, phase !== Phase.WAITING && time);
    return;
  }
  fill(hud.stats, stat("Tries", triesOf(progress)), stat("Score", number(score)), time);
  fill(hud.actions, ...actionsOf(controller, mode, progress, scope));
}
