// What a move would cost or earn, in a player's words. docs/rules.md is what they must be true to.
import { Mode, Phase, type Progress } from "@stonecutter/client/messages";
import { count, number, ordinal } from "../ui/words";
import type { Course } from "./course";

export const isLastTry = ({ phase, triesLeft }: Progress) =>
  phase === Phase.PLAYING && triesLeft === 1;

const missesLowerPoints = "Each miss takes a fifth off this level's points, down to one fifth.";

export const isLastLevel = ({ levelIndex = 0, levelCount }: Progress) =>
  levelIndex + 1 === levelCount;

/** For the button. */
export function priceOfSkip({ tries, levelCount }: Course, progress: Progress): string {
  if (levelCount) return isLastLevel(progress) ? "ends run" : "no points";
  return progress.phase === Phase.PLAYING && tries > 0 ? "−1 try" : "free";
}

/** What hangs on the next try. */
export function stakesOf(course: Course, progress: Progress): string {
  const { phase, triesLeft, level } = progress;
  const { tries, basePoints, winsPerRobot } = course;
  if (phase === Phase.OVER) return "Unscored: this run is over. Win or skip to begin a new one.";
  if (phase === Phase.WARM_UP) return `A win starts your run. ${missesLowerPoints}`;
  if (phase !== Phase.PLAYING || !level) return "";
  if (basePoints === undefined) return "A miss costs only time.";
  if (tries === 0) return `Try as often as you like. ${missesLowerPoints}`;
  const worth = number((basePoints + Math.floor(level.difficulty / 10)) * triesLeft);
  if (isLastTry(progress)) return `Last try: a miss ends the run. A win scores up to ${worth}.`;
  const robot = winsPerRobot > 0 ? ` ${howRobotsAreEarned(course)}` : "";
  return `A win scores up to ${worth}, and a miss costs a try.${robot}`;
}

/** What follows a miss, after the game's own reason for it. Both must fit a phone. */
export function afterMiss({ basePoints }: Course, progress: Progress): string {
  const { phase, triesLeft } = progress;
  if (phase === Phase.FINISHED || phase === Phase.OVER) return "No tries are left.";
  if (isLastTry(progress)) return "Last try: a miss ends the run.";
  if (triesLeft > 0 && phase === Phase.PLAYING) return `That cost a try: ${triesLeft} left.`;
  return basePoints === undefined ? "" : "Misses lower this level's points.";
}

function howRobotsAreEarned({ winsPerRobot }: Course): string {
  return `Every ${winsPerRobot === 1 ? "" : `${ordinal(winsPerRobot)} `}win earns a robot.`;
}

function skipRule({ tries, levelCount }: Course): string {
  if (levelCount)
    return "It passes the level, for no points, and costs no try. On the last level it ends the run.";
  if (tries === 0) return "It deals another level, and is free.";
  return "It deals another level and costs a try, so there is none on the last try.";
}

/** All of it, for a player who asks. */
export function rulesOf(course: Course): [subject: string, rule: string][] {
  const { mode, tries, skips, winsPerRobot, basePoints } = course;
  if (basePoints === undefined) {
    return [
      ["Tries", "As many as you need. A miss costs only time."],
      ["Places", "More levels beaten wins, and then the earlier finish. Leaving is last place."],
    ];
  }
  const rules: ([string, string] | false)[] = [
    mode === Mode.ENDLESS && [
      "Warm-up",
      `Until your first win, tries and skips are free. ${missesLowerPoints}`,
    ],
    tries > 0
      ? [
          "Tries",
          `${count(tries, "try", "tries")} for each level. Miss with the last, and the run ends.`,
        ]
      : ["Tries", `As many as you like. ${missesLowerPoints}`],
    [
      "Points",
      `Harder levels score more${tries > 1 ? ", and so does each try that you have left" : ""}.`,
    ],
    skips && ["Skip", skipRule(course)],
    winsPerRobot > 0 && [
      "Robot",
      `${howRobotsAreEarned(course)} It wins one level for you, for the points of your next try.`,
    ],
    ["End run", "Its score stands."],
  ];
  return rules.filter((rule) => rule !== false);
}
