import { create, equals } from "@bufbuild/protobuf";
import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import type { Api } from "@stonecutter/client";
import {
  type Level,
  Mode,
  type Move,
  MoveSchema,
  type Outcome,
  Phase,
  type Progress,
  ProgressSchema,
} from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../connection/client";
import { StageContainer } from "../stage/container";
import { clamp } from "../stage/geometry";
import { button, h, note, row } from "../ui/dom";
import { isCancellation, reasonOf } from "../ui/errors";
import { playerWords } from "../ui/player_words";
import { scopeWithin, sleep } from "../ui/scope";
import { refresh } from "../ui/shell";
import { toast } from "../ui/toast";
import { afterMiss, isLastTry, stakesOf } from "./costs";
import { countdown } from "./countdown";
import { type Course, requestOf } from "./course";
import { Hud } from "./hud";
import { onReturn, shareMoves } from "./other_tabs";
import { type Command, rulesButton, type ShownRun, showProgress } from "./progress";
import { SavedTry } from "./saved_try";
import { ServerClock } from "./server_clock";
import { announce, pauseAfter } from "./verdict";

export interface RunOptions {
  back?: string;
  /** The run has ended. If its day or period has too, nothing more is shown after this. */
  onEnd(progress: Progress, periodOver: boolean): void;
}

// Longer than a double tap, so that one cannot skip twice.
const skipMilliseconds = 800;

const timeless = (progress: Progress) => ({ ...progress, serverTime: undefined });

/** A playlist's end may be put off, so its periods are told apart by their starts. */
function periodOf(mode: Mode, { startTime, endTime }: Progress): number {
  const time = mode === Mode.DAILY ? endTime : mode === Mode.PLAYLIST && startTime;
  return time ? timestampMs(time) : 0;
}

/** Play that the server judges: the loop of progress, move and outcome, for any game and mode. */
export class RunController implements ShownRun {
  readonly container: StageContainer;
  readonly hud: Hud;
  readonly clock = new ServerClock();
  /** Settles once the player has seen their latest move play out. */
  idle: Promise<void> = Promise.resolve();
  private readonly api: Api;
  private readonly saved: SavedTry;
  private readonly tellOtherTabs: (turn: number) => void;
  private progress = create(ProgressSchema);
  private playerId = "";
  private state: "waiting" | "shown" | "moving" | "stopped" = "waiting";
  /** There was news while a move was under way. */
  private behind = false;
  private reopened = false;
  private shown?: AbortController;

  constructor(
    readonly course: Course,
    private readonly options: RunOptions,
    private readonly scope: AbortSignal,
  ) {
    this.api = apiFor(scope);
    this.container = new StageContainer(scope);
    this.hud = new Hud(course.title, options.back, rulesButton(course, scope));
    this.saved = new SavedTry(course);
    this.tellOtherTabs = shareMoves(course, scope, (turn) => {
      if (this.state === "shown" && turn >= this.progress.turn) this.lock("waiting");
      this.follow();
    });
    this.saved.onChange(scope, () => this.followPartialTry());
    onReturn(scope, () => this.follow());
  }

  /** Throws if the run cannot be shown. */
  async load(): Promise<void> {
    this.playerId = (await signedIn()).id;
    await this.catchUp();
  }

  command(kind: Command): Promise<void> {
    return this.submit(create(MoveSchema, { kind: { case: kind, value: {} } }));
  }

  /** Lets the level of a lost run be tried again. */
  reopen(): void {
    if (this.state !== "shown") return;
    this.reopened = true;
    this.present(this.progress);
  }

  /** Covers the stage with the reason, and a way on. */
  fail(error: unknown, more?: string): void {
    if (isCancellation(error) || this.scope.aborted) return;
    this.lock("stopped");
    const again = row(button("Try again", refresh, "primary"));
    this.container.showOverlay(
      h("h2", "", "Play has stopped"),
      note(playerWords(error)),
      note(more),
      again,
    );
  }

  private follow(): void {
    if (this.playerId) this.catchUp().catch((error) => this.fail(error));
  }

  /** Asks where the player stands, and disturbs nothing if that is as shown. */
  private async catchUp(): Promise<void> {
    if (this.state === "stopped") return;
    const { progress } = await this.api.play.getCurrentLevel(requestOf(this.course));
    if (!progress) return;
    this.clock.set(progress.serverTime);
    const isNews = !equals(ProgressSchema, timeless(progress), timeless(this.progress));
    if (this.state === "moving") this.behind ||= isNews;
    else if (this.state === "waiting" || (this.state === "shown" && isNews)) this.present(progress);
  }

  private followPartialTry(): void {
    const { level, phase } = this.progress;
    const isOpen = this.state === "shown" && (phase !== Phase.OVER || this.reopened);
    if (isOpen && level && this.saved.partialTry(this.ownerOf(level))) this.open(level);
  }

  private lock(state: "waiting" | "moving" | "stopped"): void {
    this.state = state;
    if (state !== "moving") this.shown?.abort();
    this.container.close();
    for (const each of this.hud.actions.querySelectorAll("button")) each.disabled = true;
  }

  /** `missed` is the game's reason, if a miss led here. */
  private present(progress: Progress, missed?: string): void {
    const { course, progress: last } = this;
    if (last.turn > 0 && periodOf(course.mode, progress) > periodOf(course.mode, last)) {
      this.lock("stopped");
      this.hud.tell("");
      this.options.onEnd(last, true);
      return;
    }
    this.progress = progress;
    this.state = "shown";
    this.shown?.abort();
    this.shown = scopeWithin(this.scope);
    const { signal } = this.shown;
    const { level, phase, startTime, endTime, serverTime } = progress;
    showProgress(this.hud, this, progress, signal);
    const words = missed === undefined ? stakesOf(course, progress) : afterMiss(course, progress);
    this.hud.tell(`${missed ?? ""} ${words}`.trim(), isLastTry(progress));
    const deadline = phase === Phase.WAITING ? startTime : endTime;
    if (deadline && serverTime && timestampMs(deadline) > timestampMs(serverTime))
      this.followAt(deadline, signal).catch((error) => this.fail(error));

    if (level) this.container.stageFor(level);
    this.reopened &&= phase === Phase.OVER;
    if (phase === Phase.WAITING)
      this.container.showOverlay(...countdown(course.mode, startTime, this.clock, signal));
    else if (phase === Phase.FINISHED || (phase === Phase.OVER && !this.reopened))
      this.options.onEnd(progress, false);
    else if (level) this.open(level);
  }

  /** Each reply sets the clock, so this goes on until the server says that the time has come. */
  private async followAt(time: Timestamp, scope: AbortSignal): Promise<void> {
    do {
      await sleep(clamp(this.clock.until(time), 100, 1_000), scope);
      if (this.clock.until(time) === 0) await this.catchUp();
    } while (this.clock.until(time) > 0 || this.progress.phase === Phase.WAITING);
  }

  private ownerOf(level: Level) {
    return { playerId: this.playerId, turn: this.progress.turn, levelId: level.id };
  }

  private open(level: Level): void {
    const { assist, levelsBeaten, phase, triesLeft } = this.progress;
    const owner = this.ownerOf(level);
    const stage = this.container.stageFor(level);
    const unsent = this.saved.takeUnsent(owner);
    if (unsent) {
      void this.submit(unsent, stage.playBack(unsent));
      return;
    }
    stage.open({
      assist,
      budgeted: true,
      final: true,
      missCosts: triesLeft > 0,
      lastTry: isLastTry(this.progress),
      scored: this.course.basePoints !== undefined && phase !== Phase.OVER,
      hints: levelsBeaten === 0 && phase !== Phase.OVER,
      partialTry: this.saved.partialTry(owner),
      onPartialTry: (move) => this.saved.save(owner, move),
      onTry: (move, shown) => void this.submit(move, shown),
    });
  }

  private submit(move: Move, shown?: Promise<void>): Promise<void> {
    if (this.state !== "shown") return this.idle;
    this.lock("moving");
    this.behind = false;
    this.idle = this.send(move, shown).catch((error) => {
      if (isCancellation(error)) return;
      if (reasonOf(error) === "PLAYER_BANNED")
        return this.fail(error, "Your move is kept, and counts if the ban is lifted.");
      toast(playerWords(error), "bad");
      this.lock("waiting");
      this.follow();
    });
    return this.idle;
  }

  private async send(move: Move, shown?: Promise<void>): Promise<void> {
    const { turn, level, robots } = this.progress;
    const sent = this.api.play.submitMove({ ...requestOf(this.course), turn, move });
    // Once as it leaves, so that no other tab plays this turn, and once when it has counted.
    this.tellOtherTabs(turn);
    const { outcome, progress } = await sent;
    this.tellOtherTabs(turn);
    this.saved.clear(turn);
    this.clock.set(progress?.serverTime);
    await shown;
    const missed = level && outcome && (await this.showOutcome(level, move, outcome));
    if (!progress) return;
    if (progress.robots > robots) toast("You earned a robot. It can win a level for you.");
    this.present(progress, missed);
    if (this.behind) this.follow();
  }

  /** Gives the game's reason for a miss. */
  private async showOutcome(level: Level, { kind }: Move, outcome: Outcome) {
    const { container, scope } = this;
    if (kind.case === "skip" && this.progress.phase !== Phase.OVER) {
      container.announce("plain", "Skipped");
      await sleep(skipMilliseconds, scope);
    }
    if (!outcome.played || ["skip", "resign", "restart"].includes(kind.case ?? "")) return;
    if (kind.case === "robot") await container.stageFor(level).playBack(outcome.played);
    announce(container, level, outcome);
    await sleep(pauseAfter(outcome) * (this.course.mode === Mode.RACE ? 0.5 : 1), scope);
    return outcome.won ? undefined : container.puzzleFor(level).explain(outcome);
  }
}
