import { create } from "@bufbuild/protobuf";
import {
  arena,
  type Bird,
  birdRadius,
  checkBirds,
  maxBirdSpeed,
  maxBirds,
} from "@stonecutter/client/birds";
import { type Level, LevelSchema } from "@stonecutter/client/messages";
import { clamp } from "../../stage/geometry";
import { button, field, h, note, row } from "../../ui/dom";
import { type Edits, hasIntegers, isListOf, type LevelEditor } from "../level_editor";
import { ArenaEditor, canFly, rightmost } from "./arena_editor";

const keys = ["x", "y", "speed", "left", "right"] as const;

export class BirdsEditor implements LevelEditor<Bird[]> {
  readonly picture: HTMLElement;
  readonly controls: HTMLElement;
  readonly firstDraft = [
    { x: 800_000, y: 600_000, speed: 600, left: 650_000, right: 1_050_000 },
    { x: 1_100_000, y: 380_000, speed: 0, left: 1_100_000, right: 1_100_000 },
  ];
  private readonly arena: ArenaEditor;
  private readonly inputs = new Map(keys.map((key) => [key, this.inputFor(key)]));
  private readonly choices = Array.from({ length: maxBirds }, (_, i) =>
    button(`${i}`, () => this.select(i), "small"),
  );
  private readonly add = button("Add a bird", () => this.addBird(), "small");
  private readonly remove = button("Remove it", () => this.removeBird(), "small");
  private birds: Bird[] = [];
  private selected = 0;

  constructor(
    private readonly edits: Edits<Bird[]>,
    scope: AbortSignal,
  ) {
    this.arena = new ArenaEditor((index, bird, gesture) => {
      this.selected = index;
      this.changeBird(bird, gesture);
    }, scope);
    this.picture = h("div", "stage", h("div", "picture", this.arena.surface.canvas));
    this.controls = h(
      "div",
      "editor-controls",
      row("Bird", ...this.choices),
      h("div", "editor-fields", ...[...this.inputs].map(([key, input]) => field(key, input))),
      row(this.add, this.remove),
      note("Drag a bird, or the handles where it turns round. Its shadow shows how it flies."),
    );
  }

  isDraft(stored: unknown): boolean {
    return isListOf(stored, maxBirds, (bird) => hasIntegers(bird, keys));
  }

  draftOf({ puzzle }: Level): Bird[] {
    const birds = puzzle.case === "birds" ? puzzle.value.birds : [];
    return birds.map(({ x, y, speed, left, right }) => ({ x, y, speed, left, right }));
  }

  levelOf(birds: Bird[]): Level {
    checkBirds(birds);
    return create(LevelSchema, { puzzle: { case: "birds", value: { birds } } });
  }

  show(birds: Bird[], typedIn?: HTMLInputElement): void {
    this.birds = birds;
    this.selected = Math.max(0, Math.min(this.selected, birds.length - 1));
    const bird = birds[this.selected];
    for (const [key, input] of this.inputs) {
      input.disabled = !bird;
      if (input !== typedIn) input.value = `${bird?.[key] ?? ""}`;
    }
    for (const [i, choice] of this.choices.entries()) {
      choice.hidden = i >= birds.length;
      choice.classList.toggle("primary", i === this.selected);
      choice.setAttribute("aria-pressed", `${i === this.selected}`);
    }
    this.add.disabled = birds.length >= maxBirds;
    this.remove.disabled = !bird;
    this.arena.show(birds, this.selected);
  }

  explain(problem: string): string {
    return problem
      .replace(/^count:/, "the number of birds")
      .replace(/^birds: /, "")
      .replace(/^birds\[(\d)\]:/, "bird $1")
      .replace(/^birds\[(\d)\]\.(\w+):/, "the $2 of bird $1");
  }

  private select(index: number): void {
    this.selected = index;
    this.show(this.birds);
  }

  private change(birds: Bird[], gesture?: symbol, typedIn?: HTMLInputElement): void {
    this.show(birds, typedIn);
    this.edits.edit(birds, gesture);
  }

  private changeBird(bird: Bird, gesture: symbol, typedIn?: HTMLInputElement): void {
    this.change(
      this.birds.map((each, i) => (i === this.selected ? bird : each)),
      gesture,
      typedIn,
    );
  }

  private inputFor(key: keyof Bird): HTMLInputElement {
    const [limit, step] = key === "speed" ? [maxBirdSpeed, "50"] : [arena.width, "1000"];
    const input = h("input", { type: "number", step });
    let typing = Symbol();
    input.oninput = () => {
      const before = this.birds[this.selected];
      // An empty field or a lone minus sign is on its way to a number.
      if (!before || Number.isNaN(input.valueAsNumber)) return;
      // The rules give the true range. This only keeps the value within 32 bits.
      const value = clamp(Math.round(input.valueAsNumber), -100 * limit, 100 * limit);
      const bird = { ...before, [key]: value };
      if (key === "speed" && bird.speed !== 0 && !canFly(bird)) {
        bird.left = Math.max(birdRadius, bird.x - 150_000);
        bird.right = Math.min(rightmost, bird.x + 150_000);
      }
      this.changeBird(bird, typing, input);
    };
    input.onblur = () => {
      typing = Symbol();
      this.show(this.birds);
    };
    return input;
  }

  private addBird(): void {
    const lanes = [780_000, 690_000, 490_000, 280_000, 180_000, 600_000, 380_000];
    const isFree = (lane: number) =>
      this.birds.every(({ y }) => Math.abs(y - lane) >= 2 * birdRadius);
    const [x, y] = [700_000, lanes.find(isFree) ?? 100_000];
    this.selected = this.birds.length;
    this.change([...this.birds, { x, y, speed: 0, left: x, right: x }]);
  }

  private removeBird(): void {
    this.change(this.birds.filter((_, i) => i !== this.selected));
  }
}
