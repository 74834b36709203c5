import { create, fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import type { Api } from "@stonecutter/client";
import {
  type Cuts,
  type Level,
  Mode,
  type Move,
  MoveSchema,
  Phase,
  type Progress,
  ProgressSchema,
} from "@stonecutter/client/messages";
import { apiFor, signedIn } from "../connection/client";
import { Stored } from "../connection/storage";
import type { Game } from "../games/game";
import { StageContainer } from "../stage/container";
import { toast } from "../ui/dialog";
import { h, note } from "../ui/dom";
import { isCancellation, uncounted } from "../ui/errors";
import { every, ServerClock, scopeWithin, sleep } from "../ui/time";
import type { Hud } from "./hud";
import { showProgress } from "./progress";
import { announce, pauseAfter } from "./verdict";

/** The part of a try that is made, which a reload must not undo. */
interface Unfinished {
  playerId: string;
  turn: number;
  levelId: string;
  partialTry?: JsonValue;
  /** Only release 1.0.0 wrote these two: its form of a partial try, and a move on its way. */
  cuts?: Cuts;
  move?: JsonValue;
}

function partialTryOf({ partialTry, cuts }: Unfinished): Move | undefined {
  if (partialTry) return fromJson(MoveSchema, partialTry);
  return cuts && create(MoveSchema, { kind: { case: "cuts", value: cuts } });
}

export interface RunOptions {
  game: Game;
  mode: Mode;
  hud: Hud;
  /** Covers the stage, since the run has ended. */
  onEnd(progress: Progress): void;
}

/** Play that the server judges: the loop of progress, move and outcome, for any game and mode. */
export class RunController {
  readonly container: StageContainer;
  readonly clock = new ServerClock();
  /** Settles once the player has seen their latest move play out. */
  idle: Promise<void> = Promise.resolve();
  private readonly api: Api;
  private readonly unfinished: Stored<Unfinished>;
  private progress = create(ProgressSchema);
  private playerId = "";
  private reopened = false;
  private shown?: AbortController;

  constructor(
    private readonly options: RunOptions,
    private readonly scope: AbortSignal,
  ) {
    this.api = apiFor(scope);
    this.container = new StageContainer(scope);
    this.unfinished = new Stored(`unfinished.${options.game.id}.${options.mode}`);
  }

  async load(): Promise<void> {
    const { game, mode } = this.options;
    this.playerId = (await signedIn()).id;
    const { progress } = await this.api.play.getCurrentLevel({ game: game.id, mode });
    this.clock.set(progress?.serverTime);
    if (progress) this.present(progress);
  }

  command(kind: "skip" | "robot" | "resign"): Promise<void> {
    return this.submit(create(MoveSchema, { kind: { case: kind, value: {} } }));
  }

  /** Lets the level of a lost run be tried again. */
  reopen(): void {
    this.reopened = true;
    this.present(this.progress);
  }

  private present(progress: Progress): void {
    this.progress = progress;
    this.shown?.abort();
    this.shown = scopeWithin(this.scope);
    const { signal } = this.shown;
    showProgress(this.options.hud, this, this.options.mode, progress, signal);
    const { level, phase } = progress;
    if (phase === Phase.WAITING) {
      void this.countDown(signal);
      return;
    }
    if (level) this.container.stageFor(level);
    const triesAgain = phase === Phase.OVER && this.reopened;
    this.reopened = triesAgain;
    if (phase === Phase.FINISHED || (phase === Phase.OVER && !triesAgain))
      this.options.onEnd(progress);
    else if (level) this.open(level);
  }

  private async countDown(scope: AbortSignal): Promise<void> {
    const { startTime } = this.progress;
    const left = () => (startTime ? this.clock.until(startTime) : 1_000);
    const seconds = h("b", "countdown");
    every(100, scope, () => seconds.replaceChildren(`${Math.max(1, Math.ceil(left() / 1000))}`));
    this.container.showOverlay(
      h("h2", "", "Get ready"),
      seconds,
      note("Five levels, and as many tries as you need."),
    );
    await sleep(Math.max(100, left()), scope);
    await this.load();
  }

  private open(level: Level): void {
    const { turn, assist, levelsBeaten, phase, triesLeft } = this.progress;
    const saved = this.unfinished.get();
    const { playerId } = this;
    const fits = saved?.playerId === playerId && saved.turn === turn && saved.levelId === level.id;
    const own = fits ? saved : undefined;
    const stage = this.container.stageFor(level);
    if (own?.move) {
      const move = fromJson(MoveSchema, own.move);
      void this.submit(move, stage.playBack(move));
      return;
    }
    stage.open({
      assist,
      budgeted: true,
      final: true,
      missCosts: triesLeft > 0,
      hints: levelsBeaten === 0 && phase !== Phase.OVER,
      partialTry: own && partialTryOf(own),
      onPartialTry: (move) =>
        this.unfinished.set({
          playerId,
          turn,
          levelId: level.id,
          partialTry: toJson(MoveSchema, move),
        }),
      onTry: (move, shown) => void this.submit(move, shown),
    });
  }

  private submit(move: Move, shown?: Promise<void>): Promise<void> {
    this.container.close();
    for (const each of this.options.hud.actions.querySelectorAll("button")) each.disabled = true;
    this.idle = this.send(move, shown).catch(async (error) => {
      if (isCancellation(error)) throw error;
      this.unfinished.set(undefined);
      toast(uncounted(error), "bad");
      await this.load();
    });
    return this.idle;
  }

  private async send(move: Move, shown?: Promise<void>): Promise<void> {
    const { game, mode } = this.options;
    const { turn, level } = this.progress;
    const { outcome, progress } = await this.api.play.submitMove({
      game: game.id,
      mode,
      turn,
      move,
    });
    this.unfinished.set(undefined);
    this.clock.set(progress?.serverTime);
    await shown;
    if (level && outcome?.played && move.kind.case !== "skip" && move.kind.case !== "resign") {
      if (move.kind.case === "robot") await this.container.stageFor(level).playBack(outcome.played);
      announce(this.container, level, outcome);
      await sleep(pauseAfter(outcome) * (mode === Mode.RACE ? 0.5 : 1), this.scope);
    }
    if (!progress) return;
    if (progress.robots > this.progress.robots)
      toast("You earned a robot. It can win a level for you.");
    this.present(progress);
  }
}
