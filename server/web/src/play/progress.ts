import { Mode, Phase, type Progress } from "@stonecutter/client/messages";
import { confirmed, inform } from "../ui/dialog";
import { button, fill, h, link, pips, stat } from "../ui/dom";
import { icon } from "../ui/icons";
import { every } from "../ui/scope";
import { count, duration, gradeTitle, number } from "../ui/words";
import { isLastLevel, priceOfSkip, rulesOf } from "./costs";
import type { Course } from "./course";
import type { Hud } from "./hud";
import type { ServerClock } from "./server_clock";

export type Command = "skip" | "robot" | "resign" | "restart";

/** The run that the bar is of. */
export interface ShownRun {
  readonly course: Course;
  readonly clock: ServerClock;
  command(kind: Command): Promise<void>;
}

// More would not fit a phone, or be counted at a glance.
const mostPips = 5;

function placeOf(course: Course, progress: Progress): string {
  const { phase, levelsBeaten, levelIndex = 0, levelCount = course.levelCount } = progress;
  if (phase === Phase.WAITING) return "Starting";
  if (phase === Phase.WARM_UP) return "Warm-up";
  if (phase === Phase.OVER || phase === Phase.FINISHED) return "Run over";
  return levelCount ? `Level ${levelIndex + 1} of ${levelCount}` : `Level ${levelsBeaten + 1}`;
}

function triesOf({ tries }: Course, { phase, triesLeft }: Progress) {
  if (tries === 0 || phase === Phase.WARM_UP || phase === Phase.OVER) return "∞";
  if (tries > mostPips) return `${triesLeft} of ${tries}`;
  return pips(triesLeft, tries, `${count(triesLeft, "try", "tries")} left`);
}

function afterResigning({ mode }: Course, { runsLeft }: Progress): string {
  if (mode === Mode.DAILY) return "There is one run a day.";
  if (runsLeft === undefined) return "The next starts from nothing.";
  return runsLeft === 0 ? "You have no other run." : `You have ${count(runsLeft, "more run")}.`;
}

function actionsOf(run: ShownRun, progress: Progress, scope: AbortSignal) {
  const { course } = run;
  const { phase, canSkip, robots } = progress;
  const badge = (text: string) => h("span", "badge", text);
  const endWith = async (kind: Command) => {
    const text = `Its score stands. ${afterResigning(course, progress)}`;
    if (await confirmed(scope, "End this run?", text, "End run")) await run.command(kind);
  };
  const skip = button([icon("skip"), "Skip ", badge(priceOfSkip(course, progress))], () =>
    isLastLevel(progress) ? endWith("skip") : run.command("skip"),
  );
  skip.disabled = !canSkip;
  const robot = button([icon("robot"), "Robot ", badge(`${robots}`)], () => run.command("robot"));
  robot.disabled = robots === 0 || phase === Phase.FINISHED;
  const resign = button([icon("flag"), "End run"], () => endWith("resign"));
  resign.disabled = phase !== Phase.PLAYING;
  return [course.skips && skip, course.winsPerRobot > 0 && robot, resign];
}

export function rulesButton(course: Course, scope: AbortSignal) {
  const rules = () =>
    rulesOf(course).flatMap(([subject, rule]) => [h("dt", "", subject), h("dd", "", rule)]);
  const { name, createLesson } = course.game;
  // A race would go on meanwhile.
  const hasLesson = createLesson && course.mode !== Mode.RACE;
  const show = () =>
    inform(
      scope,
      "What things cost",
      h("dl", "rules", ...rules()),
      hasLesson && link("Play the lesson", `#/learn/${name}`),
    );
  return button("Rules", show, "plain quiet");
}

/** Keeps the bar true to a progress, until `scope` ends. */
export function showProgress(hud: Hud, run: ShownRun, progress: Progress, scope: AbortSignal) {
  const { course, clock } = run;
  const { level, endTime, score, phase } = progress;
  hud.describe(placeOf(course, progress), level && ` · ${gradeTitle(level.grade)}`);
  if (phase === Phase.WAITING) {
    fill(hud.stats);
    return;
  }
  const left = h("span");
  if (endTime) every(250, scope, () => fill(left, duration(clock.until(endTime))));
  const time =
    endTime &&
    clock.until(endTime) > 0 &&
    stat(course.mode === Mode.DAILY ? "Day ends" : "Time left", left);
  if (course.mode === Mode.RACE) {
    fill(hud.stats, time);
    return;
  }
  fill(hud.stats, stat("Tries", triesOf(course, progress)), stat("Score", number(score)), time);
  fill(hud.actions, ...actionsOf(run, progress, scope));
}
