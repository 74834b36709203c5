import type { Level, Move, Outcome } from "@stonecutter/client/messages";
import { judge } from "@stonecutter/client/rules";
import { StageContainer } from "../stage/container";
import type { Turn } from "../stage/stage";
import { h, note, row } from "../ui/dom";
import { scopeWithin, sleep } from "../ui/scope";
import { announce, pauseAfter } from "./verdict";

export interface FreeOptions extends Pick<Turn, "assist" | "hints" | "coaching"> {
  /** Holds a try to the steps that a run allows. */
  budgeted?: boolean;
  /** Asked all through a try, so that the player may change their mind. */
  ghost?(): boolean;
  /** Called as soon as a win is made, since the player may leave while it is shown. */
  onWin?(win: Move): void;
}

/** Unscored play of one level, judged here in the browser, until it is won. */
export async function playFreely(
  container: StageContainer,
  level: Level,
  { ghost, onWin, ...options }: FreeOptions,
  scope: AbortSignal,
): Promise<Outcome> {
  const judging = { assist: options.assist, budgeted: options.budgeted ?? false };
  for (;;) {
    const [move, shown] = await new Promise<[Move, Promise<void>]>((resolve) => {
      container.stageFor(level).open({
        ...options,
        ...judging,
        final: false,
        get ghost() {
          return ghost?.();
        },
        onTry: (...made) => resolve(made),
      });
    });
    const outcome = judge(level, move, judging);
    if (outcome.won && outcome.played) onWin?.(outcome.played);
    await shown;
    scope.throwIfAborted();
    announce(container, level, outcome);
    await sleep(pauseAfter(outcome), scope);
    if (outcome.won) return outcome;
  }
}

// How long an answer is left on screen.
const answerPause = 900;

/** Unscored play that can be begun again at any moment, on the same level or another. */
export class FreeRounds {
  readonly container: StageContainer;
  private round?: AbortController;

  constructor(
    private readonly scope: AbortSignal,
    private readonly won: (outcome: Outcome) => void,
  ) {
    this.container = new StageContainer(scope);
  }

  /** Ends the round before it. An answer is played back first, and then the player tries. */
  async begin(level: Level, options: FreeOptions, answer?: Move): Promise<void> {
    this.round?.abort();
    this.round = scopeWithin(this.scope);
    const { signal } = this.round;
    const { container } = this;
    container.clear();
    const stage = container.stageFor(level);
    // Or else Space would press the button that asked for this. A list keeps the keys that are its own.
    if (!document.activeElement?.matches("select")) stage.element.querySelector("canvas")?.focus();
    if (answer) {
      await stage.playBack(answer);
      await sleep(answerPause, signal);
      container.announce("plain", "Your turn");
    }
    this.won(await playFreely(container, level, options, signal));
  }

  /** Covers the stage with a card, whose first button Enter then presses. */
  end(title: string, text: string, ...buttons: HTMLElement[]): void {
    this.container.showOverlay(h("h2", "", title), note(text), row(...buttons));
    buttons[0]?.focus();
  }
}
