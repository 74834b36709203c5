import { create } from "@bufbuild/protobuf";
import {
  arena,
  type Bird,
  birdAt,
  birdRadius,
  checkBirds,
  lastReleaseTick,
  maxBirdSpeed,
  maxBirds,
  slingshot,
  ticksPerSecond,
} from "@stonecutter/client/birds";
import { type Level, LevelSchema } from "@stonecutter/client/messages";
import { Stored } from "../../connection/storage";
import { fillPath, oval, pathOf, strokePath, withSavedState } from "../../stage/drawing";
import { clamp, distance, type Point } from "../../stage/geometry";
import { type Context2D, type Drag, type Size, Surface } from "../../stage/surface";
import { button, field, fill, h, note, row } from "../../ui/dom";
import type { LevelEditor } from "../level_editor";
import { drawMeadow, drawScenery } from "./scenery";
import { drawBird, drawSlingshot } from "./sprites";
import { ArenaViewport } from "./viewport";

const firstBirds: Bird[] = [
  { x: 800_000, y: 600_000, speed: 600, left: 650_000, right: 1_050_000 },
  { x: 1_100_000, y: 380_000, speed: 0, left: 1_100_000, right: 1_100_000 },
];
const rightmost = arena.width - birdRadius;
const snapped = (value: number) => Math.round(value / 1000) * 1000;
// In pixels, wide enough for a finger.
const handleReach = 16;

export class BirdsEditor implements LevelEditor {
  readonly picture: HTMLElement;
  readonly controls = h("div", "controls");
  private readonly draft = new Stored<Bird[]>("draft.birds");
  private readonly birds = this.draft.get() ?? structuredClone(firstBirds);
  private readonly surface: Surface;
  private readonly inputs = new Map<keyof Bird, HTMLInputElement>();
  private selected = 0;
  private editedAt = performance.now();

  constructor(
    private readonly changed: () => void,
    scope: AbortSignal,
  ) {
    this.surface = new Surface("The level's birds", scope, (ctx, size) => this.draw(ctx, size));
    this.surface.onDrag((from) => this.grab(from));
    this.picture = h("div", "stage", h("div", "picture", this.surface.canvas));
    this.select(0);
  }

  level(): Level {
    checkBirds(this.birds);
    return create(LevelSchema, {
      puzzle: { case: "birds", value: { birds: structuredClone(this.birds) } },
    });
  }

  explain(problem: string): string {
    return problem.replace(/^count:/, "the number of birds");
  }

  private edited(): void {
    const bird = this.birds[this.selected];
    for (const [key, input] of this.inputs) {
      if (bird && input !== document.activeElement) input.valueAsNumber = bird[key];
    }
    this.editedAt = performance.now();
    this.draft.set(this.birds);
    this.changed();
  }

  private select(index: number): void {
    this.selected = index;
    const bird = this.birds[index];
    const add = button("Add a bird", () => this.add(), "small");
    add.disabled = this.birds.length >= maxBirds;
    const remove = button(
      "Remove it",
      () => {
        this.birds.splice(index, 1);
        this.select(Math.max(0, index - 1));
        this.edited();
      },
      "small",
    );
    const choices = this.birds.map((_, i) =>
      button(`${i}`, () => this.select(i), i === index ? "small primary" : "small"),
    );
    fill(
      this.controls,
      note("Drag a bird, or the handles where it turns round. Its shadow shows how it flies."),
      row("Bird", ...choices),
      bird &&
        h(
          "div",
          "fields",
          ...(["x", "y", "left", "right", "speed"] as const).map((key) => this.fieldFor(bird, key)),
        ),
      row(add, bird && remove),
    );
  }

  private fieldFor(bird: Bird, key: keyof Bird) {
    const [limit, step] = key === "speed" ? [maxBirdSpeed, "50"] : [arena.width, "1000"];
    const input = h("input", { type: "number", step, value: `${bird[key]}` });
    input.oninput = () => {
      // The rules give the true range. This only keeps the value within 32 bits.
      bird[key] = clamp(Math.round(input.valueAsNumber || 0), -100 * limit, 100 * limit);
      if (key === "speed" && bird.speed !== 0 && !canFly(bird)) {
        bird.left = Math.max(birdRadius, bird.x - 150_000);
        bird.right = Math.min(rightmost, bird.x + 150_000);
      }
      this.edited();
    };
    this.inputs.set(key, input);
    return field(key, input);
  }

  private add(): void {
    const lanes = [780_000, 690_000, 490_000, 280_000, 180_000, 600_000, 380_000];
    const isFree = (lane: number) =>
      this.birds.every(({ y }) => Math.abs(y - lane) >= 2 * birdRadius);
    const x = 700_000;
    this.birds.push({ x, y: lanes.find(isFree) ?? 100_000, speed: 0, left: x, right: x });
    this.select(this.birds.length - 1);
    this.edited();
  }

  private grab(from: Point): Drag | undefined {
    const viewport = new ArenaViewport(this.surface.size);
    const parts = this.birds.flatMap((bird, index) => {
      const keys = bird.speed === 0 ? (["x"] as const) : (["left", "right", "x"] as const);
      return keys.map((key) => ({ bird, index, key }));
    });
    const part = parts.find(({ bird, key }) => {
      const reach = key === "x" ? Math.max(handleReach, birdRadius * viewport.scale) : handleReach;
      return (
        distance(from, key === "x" ? viewport.toScreen(bird) : handleOf(viewport, bird, key)) <=
        reach
      );
    });
    if (!part) return undefined;
    const { bird, index, key } = part;
    const before = { ...bird };
    this.select(index);
    const move = (to: Point) => {
      const x = before[key] + snapped((to.x - from.x) / viewport.scale);
      if (key === "left") bird.left = clamp(x, birdRadius, bird.x);
      else if (key === "right") bird.right = clamp(x, bird.x, rightmost);
      else {
        bird.x = clamp(x, birdRadius, rightmost);
        bird.y = clamp(
          before.y + snapped((from.y - to.y) / viewport.scale),
          birdRadius,
          arena.height - birdRadius,
        );
        bird.left = clamp(before.left + bird.x - before.x, birdRadius, bird.x);
        bird.right = clamp(before.right + bird.x - before.x, bird.x, rightmost);
      }
      this.edited();
    };
    return { move, end: () => {} };
  }

  private draw(ctx: Context2D, size: Size): boolean {
    const viewport = new ArenaViewport(size);
    const box = (width: number, height: number) =>
      pathOf(
        [
          { x: 0, y: 0 },
          { x: width, y: 0 },
          { x: width, y: height },
          { x: 0, y: height },
        ].map((corner) => viewport.toScreen(corner)),
      );
    drawScenery(ctx, viewport);
    drawSlingshot(ctx, viewport, viewport.toScreen(slingshot), true);
    drawMeadow(ctx, viewport);
    fillPath(ctx, "#e5484d2e", box(arena.corner, arena.corner));
    strokePath(ctx, "#ffffff99", 1, box(arena.width, arena.height), [6, 6]);
    const tick =
      Math.floor(((performance.now() - this.editedAt) / 1000) * ticksPerSecond) % lastReleaseTick;
    for (const [index, bird] of this.birds.entries()) {
      const at = viewport.toScreen(bird);
      if (bird.speed !== 0) drawBounds(ctx, viewport, bird);
      if (bird.speed !== 0 && canFly(bird)) {
        withSavedState(ctx, () => {
          ctx.globalAlpha = 0.3;
          drawBird(ctx, viewport, birdAt(bird, tick), index);
        });
      }
      if (index === this.selected)
        oval(ctx, "#ffffff8c", at.x, at.y, birdRadius * viewport.scale + 9);
      drawBird(ctx, viewport, { ...bird, vx: bird.speed, vy: 0, state: "flying" }, index);
      ctx.font = "bold 14px system-ui, sans-serif";
      ctx.textAlign = "center";
      ctx.fillStyle = "#141824";
      ctx.fillText(`${index}`, at.x, at.y - birdRadius * viewport.scale - 14);
    }
    return true;
  }
}

const canFly = ({ x, left, right }: Bird) => left <= x && x <= right && left < right;

/** Below the lane, so that a bird at its bound does not hide the handle. */
function handleOf(viewport: ArenaViewport, bird: Bird, key: "left" | "right"): Point {
  const { x, y } = viewport.toScreen({ x: bird[key], y: bird.y - birdRadius });
  return { x, y: y + handleReach };
}

function drawBounds(ctx: Context2D, viewport: ArenaViewport, bird: Bird): void {
  const [left, right] = [handleOf(viewport, bird, "left"), handleOf(viewport, bird, "right")];
  const { y } = viewport.toScreen(bird);
  strokePath(ctx, "#fff", 2, pathOf([left, { ...left, y }, { ...right, y }, right], false));
  for (const handle of [left, right]) {
    oval(ctx, "#fff", handle.x, handle.y, 8);
    oval(ctx, "#141824", handle.x, handle.y, 4);
  }
}
