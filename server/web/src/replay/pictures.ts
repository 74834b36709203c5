// A studio's game, which the page can show only by the pictures that its program draws.
import type { CustomLevel, Move } from "@stonecutter/client/messages";
import type { Puzzle } from "../games/game";
import type { Stage } from "../stage/stage";
import { fill, h, note } from "../ui/dom";
import { isCancellation } from "../ui/errors";
import { svgPicture } from "../ui/picture";
import { sleep } from "../ui/scope";

/** The SVG of one level, with a try on it if one is given. */
export type Draw = (move?: Move) => Promise<string>;

// How long the level is seen before its try, and then the try before its verdict.
const lookMilliseconds = 900;
const step = 50;

class PictureStage implements Stage {
  private readonly frame = h("div", "replay-picture");
  private readonly caption = h("p", { className: "replay-try", tabIndex: 0 });
  readonly element = h("div", "stage", this.frame, this.caption);
  private bare?: Promise<HTMLElement>;

  constructor(
    private readonly level: CustomLevel,
    private readonly draw: Draw,
    private readonly scope: AbortSignal,
  ) {}

  // It is only ever watched.
  open(): void {}
  close(): void {}

  async playBack(move: Move, speed = () => 1): Promise<void> {
    this.bare ??= this.picture("The level");
    fill(this.frame, await this.bare);
    fill(this.caption);
    if (move.kind.case !== "custom") return;
    const [tried] = await Promise.all([this.picture("The try", move), this.look(speed)]);
    fill(this.frame, tried);
    fill(this.caption, "The try: ", h("bdi", "", move.kind.value.text));
    await this.look(speed);
  }

  /** A game that cannot draw, or whose program is away, still has its texts to show. */
  private async picture(label: string, move?: Move): Promise<HTMLElement> {
    try {
      return svgPicture(await this.draw(move), label);
    } catch (error) {
      if (isCancellation(error)) throw error;
      const text = h("pre", { tabIndex: 0 }, this.level.text);
      return h("div", "", note("There is no picture of this level. This is its text."), text);
    }
  }

  private async look(speed: () => number): Promise<void> {
    for (let seen = 0; seen < lookMilliseconds; seen += step * speed())
      await sleep(step, this.scope);
  }
}

export const picturedPuzzle = (level: CustomLevel, draw: Draw): Puzzle => ({
  createStage: (scope) => new PictureStage(level, draw, scope),
  describe({ won, custom }) {
    if (!won) return "Missed";
    return custom && custom.percent < 100 ? `Won, at ${custom.percent}%` : "Won";
  },
  explain: () => "",
});
