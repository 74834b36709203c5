import { lastReleaseTick, ticksPerSecond } from "@stonecutter/client/birds";

const warningSeconds = 5;
// The time that a player needs to see a jump and hold their hand, and that it is announced for.
const reactionMilliseconds = 700;
const noticeMilliseconds = 2_500;

/** A level's ticks. The rules take no release after a minute, so a longer wait jumps back to 0. */
export class LevelClock {
  private ticks = 0;
  private readAt = performance.now();
  private speed = () => 1;
  private jumpedAt = -Infinity;

  set(tick: number, speed = () => 1): void {
    this.ticks = tick;
    this.readAt = performance.now();
    this.speed = speed;
    this.jumpedAt = -Infinity;
  }

  /** `waiting` is whether the stone has yet to be thrown. */
  read(waiting: boolean): number {
    // The rules have no tick below 0, whatever a clock that is being set may say.
    const now = Math.max(this.readAt, performance.now());
    this.ticks += ((now - this.readAt) / 1000) * ticksPerSecond * this.speed();
    this.readAt = now;
    if (waiting && this.ticks >= lastReleaseTick + 1) {
      this.ticks %= lastReleaseTick + 1;
      this.jumpedAt = now;
    }
    return Math.floor(this.ticks);
  }

  /** From 1 at a jump, down to 0 once the player can have seen it. */
  get surprise(): number {
    return Math.max(0, 1 - (this.readAt - this.jumpedAt) / reactionMilliseconds);
  }

  /** Words for a jump that is near, before it or after. */
  get cue(): string {
    if (this.readAt - this.jumpedAt < noticeMilliseconds) return "The birds have started again";
    const seconds = Math.ceil((lastReleaseTick + 1 - this.ticks) / ticksPerSecond);
    return seconds <= warningSeconds ? `The birds start again in ${seconds}` : "";
  }
}
