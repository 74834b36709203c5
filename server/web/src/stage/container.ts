import { equals } from "@bufbuild/protobuf";
import { type Level, LevelSchema } from "@stonecutter/client/messages";
import { puzzleOf } from "../games/lookup";
import { type Child, fill, h, panel } from "../ui/dom";
import { scopeWithin } from "../ui/scope";
import type { Stage } from "./stage";

/** Holds one level's stage at a time, with announcements and cards over it. */
export class StageContainer {
  private readonly slot = h("div", "stage-slot");
  private readonly banner = h("div", "banner");
  private readonly overlay = h("div", { className: "overlay", hidden: true });
  readonly element = h("div", "stage-container", this.slot, this.banner, this.overlay);
  private current?: { level: Level; stage: Stage; scope: AbortController };

  constructor(
    private readonly scope: AbortSignal,
    readonly puzzleFor = puzzleOf,
  ) {
    this.banner.setAttribute("role", "status");
  }

  /** The same level keeps its stage, and so any trace of the last try. */
  stageFor(level: Level): Stage {
    this.overlay.hidden = true;
    if (this.current && equals(LevelSchema, this.current.level, level)) return this.current.stage;
    const focused = this.slot.contains(document.activeElement);
    this.clear();
    const scope = scopeWithin(this.scope);
    const stage = this.puzzleFor(level).createStage(scope.signal);
    this.current = { level, stage, scope };
    fill(this.slot, stage.element);
    if (focused) stage.element.querySelector("canvas")?.focus();
    return stage;
  }

  /** Ends whatever the stage is showing. */
  clear(): void {
    this.current?.scope.abort();
    this.current = undefined;
  }

  close(): void {
    this.current?.stage.close();
  }

  /** A few words that fade by themselves. */
  announce(tone: "good" | "plain", headline: string, detail = ""): void {
    const words = h("div", tone, h("b", "", headline), detail && h("span", "", detail));
    words.onanimationend = () => words.remove();
    fill(this.banner, words);
  }

  /** A card that stays until the next stage is asked for. */
  showOverlay(...content: Child[]): void {
    this.close();
    fill(this.banner);
    fill(this.overlay, panel(...content));
    this.overlay.hidden = false;
  }
}
