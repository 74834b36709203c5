import { equals } from "@bufbuild/protobuf";
import { type Level, LevelSchema } from "stonecutter/v1/level_pb";
import { BirdsStage } from "../games/birds/stage";
import { ShapesStage } from "../games/shapes/stage";
import { type Child, fill, h } from "../ui/dom";
import { scopeWithin } from "../ui/time";
import type { Stage } from "./stage";

export function stageFor({ puzzle }: Level, scope: AbortSignal): Stage {
  if (puzzle.case === "birds") return new BirdsStage(puzzle.value.birds, scope);
  if (puzzle.case === "shapes") return new ShapesStage(puzzle.value, scope);
  throw new Error("this level is of a game that the page does not know; reload it");
}

/** Holds one level's stage at a time, with announcements and cards over it. */
export class Theatre {
  private readonly floor = h("div", "floor");
  private readonly banner = h("div", "banner");
  private readonly curtain = h("div", { className: "curtain", hidden: true });
  readonly element = h("div", "theatre", this.floor, this.banner, this.curtain);
  private current?: { level: Level; stage: Stage; scope: AbortController };

  constructor(private readonly scope: AbortSignal) {
    this.banner.setAttribute("role", "status");
  }

  /** The same level keeps its stage, and so the trail of the last shot. */
  stage(level: Level): Stage {
    this.curtain.hidden = true;
    if (this.current && equals(LevelSchema, this.current.level, level)) return this.current.stage;
    const focused = this.floor.contains(document.activeElement);
    this.clear();
    const scope = scopeWithin(this.scope);
    const stage = stageFor(level, scope.signal);
    this.current = { level, stage, scope };
    fill(this.floor, stage.element);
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
  cover(...content: Child[]): void {
    this.close();
    fill(this.banner);
    fill(this.curtain, h("section", "card", ...content));
    this.curtain.hidden = false;
  }
}
