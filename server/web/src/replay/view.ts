import { type Level, Mode, type Move, type PastMove } from "@stonecutter/client/messages";
import { gameOf, puzzleOf } from "../games/lookup";
import { gameLayout, Hud, stat } from "../play/hud";
import { announce, pauseAfter } from "../play/verdict";
import { StageContainer } from "../stage/container";
import { button, type Child, fill, h, note } from "../ui/dom";
import { icon } from "../ui/icons";
import { scopeWithin, sleep } from "../ui/time";
import { count, modeTitleOf, number, when } from "../ui/words";
import type { RunRecord } from "./record";
import { problemWith } from "./verify";

const speeds = [1, 2, 4];

const isTry = ({ kind }: Move) => ![undefined, "skip", "robot", "resign"].includes(kind.case);

function summaryOf({ move, outcome }: PastMove, level?: Level): string {
  const kind = move?.kind.case;
  if (kind === "skip") return "Skipped";
  if (kind === "resign") return "Ended the run";
  if (kind === "robot") return "Robot";
  if (outcome?.won) return outcome.perfect ? "Perfect" : "Won";
  return level && outcome ? puzzleOf(level).describe(outcome) : "Missed";
}

function verificationOf(record: RunRecord) {
  if (record.run.mode === Mode.PLAYLIST) {
    const why =
      "This page cannot check a playlist's run, so it is shown as the server recorded it.";
    return h("div", "status-box neutral", h("b", "", "Not checked here"), note(why));
  }
  const problem = problemWith(record);
  const text =
    problem ??
    `This browser played all ${count(record.moves.length, "move")} again, to the same result.`;
  const title = problem ? [icon("cross"), "Not verified"] : [icon("check"), "Verified"];
  return h("div", `status-box ${problem ? "bad" : "good"}`, h("b", "", ...title), note(text));
}

/** Plays a run's moves one after another, beside a list of them to jump about in. */
export function replayView(record: RunRecord, player: Child, back: string, scope: AbortSignal) {
  const { run, playlist, moves, levels } = record;
  const hud = new Hud(player, back);
  const container = new StageContainer(scope);
  hud.describe(
    `${gameOf(run).title} · ${playlist?.title || modeTitleOf(run)} · ${when(run.startTime)}`,
  );

  // In a playlist's list a skip passes the level. Elsewhere another is dealt in its place.
  const isList = (playlist?.levelCount ?? 0) > 0;
  let passed = 0;
  let score = 0;
  const entries = moves.map((past, index) => {
    const before = { level: passed + 1, score };
    const points = past.outcome?.points ?? 0;
    const cells = [
      `Level ${before.level}`,
      summaryOf(past, levels.get(past.levelId)),
      points ? `+${points}` : "",
    ];
    const element = button(
      cells.map((text) => h("span", "", text)),
      () => void playFrom(index),
      past.outcome?.won ? "won" : "",
    );
    if (past.outcome?.won || (isList && past.move?.kind.case === "skip")) ++passed;
    score += points;
    return { past, before, element };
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
    for (const { past, before, element } of entries.slice(first)) {
      list.querySelector(".current")?.classList.remove("current");
      element.classList.add("current");
      list.scrollTop = element.offsetTop - list.clientHeight / 2;
      showScore(before.score);
      const { outcome } = past;
      const level = levels.get(past.levelId);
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
  return gameLayout(hud, container.element, h("aside", "replay", verificationOf(record), list));
}
