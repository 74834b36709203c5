import { Game, type Level, type Move, type PastMove } from "@stonecutter/client/messages";
import type { Puzzle } from "../games/game";
import { gameOf, puzzleOf } from "../games/lookup";
import { gameLayout, Hud } from "../play/hud";
import { announce, pauseAfter } from "../play/verdict";
import { StageContainer } from "../stage/container";
import { button, type Child, card, fill, h, narrowPage, note, stat } from "../ui/dom";
import { icon } from "../ui/icons";
import { scopeWithin, sleep } from "../ui/scope";
import { count, modeTitleOf, number, timeOfDay, when } from "../ui/words";
import { picturedPuzzle } from "./pictures";
import type { RunRecord } from "./record";
import { verificationBox } from "./verification_box";

export interface ReplayOptions {
  player: Child;
  back: string;
  /** Shown above the moves. */
  extra?: Child;
  /** The SVG of a level of a studio's game. */
  draw(levelId: string, move?: Move): Promise<string>;
}

const speeds = [1, 2, 4];

const isTry = ({ kind }: Move) => ![undefined, "skip", "robot", "resign"].includes(kind.case);

function summaryOf({ move, outcome }: PastMove, puzzle?: Puzzle): string {
  const kind = move?.kind.case;
  if (kind === "skip") return "Skipped";
  if (kind === "resign") return "Ended the run";
  if (kind === "robot") return "Robot";
  if (outcome?.won) return outcome.perfect ? "Perfect" : "Won";
  return puzzle && outcome ? puzzle.describe(outcome) : "Missed";
}

/** Plays a run's moves one after another, beside a list of them to jump about in. */
export function replayView(record: RunRecord, options: ReplayOptions, scope: AbortSignal) {
  const { run, playlist, moves, levels } = record;
  const gameTitle = run.game === Game.CUSTOM ? run.gameName : gameOf(run).title;
  const hud = new Hud(options.player, options.back);
  if (moves.length === 0) {
    const empty = narrowPage(options.extra, card("No moves", note("This run has none to show.")));
    return gameLayout(hud, empty);
  }
  const puzzleFor = (level: Level) =>
    level.puzzle.case === "custom"
      ? picturedPuzzle(level.puzzle.value, (move) => options.draw(level.id, move))
      : puzzleOf(level);
  const container = new StageContainer(scope, puzzleFor);
  hud.describe(`${gameTitle} · ${playlist?.title || modeTitleOf(run)} · ${when(run.startTime)}`);

  // In a playlist's list a skip passes the level. Elsewhere another is dealt in its place.
  const isList = (playlist?.levelCount ?? 0) > 0;
  let passed = 0;
  let score = 0;
  const entries = moves.map((past, index) => {
    const before = { level: passed + 1, score };
    const points = past.outcome?.points ?? 0;
    const level = levels.get(past.levelId);
    const cells = [
      `Level ${before.level}`,
      summaryOf(past, level && puzzleFor(level)),
      points ? `+${points}` : "",
      timeOfDay(past.time),
    ];
    const element = button(
      cells.map((text) => h("span", "", text)),
      () => void playFrom(index),
      past.outcome?.won ? "won" : "",
    );
    if (past.outcome?.won || (isList && past.move?.kind.case === "skip")) ++passed;
    score += points;
    return { past, level, before, element };
  });
  const list = h("div", "moves", ...entries.map((entry) => entry.element));

  let speed = 1;
  let paused = false;
  let playing: AbortController | undefined;
  const pace = () => (paused ? 0 : speed);
  const pause = button("", () => setPaused(!paused));
  const setPaused = (value: boolean) => {
    paused = value;
    fill(pause, icon(paused ? "play" : "pause"));
    pause.setAttribute("aria-label", paused ? "Play" : "Pause");
  };
  const faster = button("1×", () => {
    speed = speeds[(speeds.indexOf(speed) + 1) % speeds.length] ?? 1;
    fill(faster, `${speed}×`);
  });
  faster.title = "Speed";
  fill(hud.actions, pause, faster);
  const showScore = (sofar: number) =>
    fill(hud.stats, run.score > 0 && stat("Score", `${number(sofar)} / ${number(run.score)}`));

  async function playFrom(first: number): Promise<void> {
    playing?.abort();
    playing = scopeWithin(scope);
    const { signal } = playing;
    container.clear();
    setPaused(false);
    for (const { past, level, before, element } of entries.slice(first)) {
      list.querySelector(".current")?.classList.remove("current");
      element.classList.add("current");
      list.scrollTop = element.offsetTop - list.clientHeight / 2;
      showScore(before.score);
      const { outcome } = past;
      if (!level || !outcome?.played) continue;
      await container.stageFor(level).playBack(outcome.played, pace);
      if (isTry(outcome.played)) announce(container, level, outcome);
      else container.announce("plain", summaryOf(past));
      showScore(before.score + outcome.points);
      await sleep((pauseAfter(outcome) + 400) / speed, signal);
    }
    const again = button([icon("restart"), "Watch again"], () => void playFrom(0), "primary");
    container.showOverlay(h("h2", "", `${count(run.levelsBeaten, "level")} beaten`), again);
  }

  void playFrom(0);
  return gameLayout(
    hud,
    container.element,
    h("aside", "replay", options.extra, verificationBox(record), list),
  );
}
