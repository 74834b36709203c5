import { playerStore, Stored } from "../../connection/storage";
import { type LevelEditor, sameJson } from "../../games/level_editor";

const mostSteps = 200;

/** Each list ends with the draft that is nearest to the present one. */
interface Steps {
  undo: unknown[];
  redo: unknown[];
}

export type Direction = keyof Steps;

/**
 * A game's draft, and the steps that undo and redo it. All are stored as they are made, and every
 * tab works on the same ones, so that one tab's edit is a step that another can undo.
 */
export class Drafts {
  present: unknown;
  /** The stored draft could not be read, so the last good one stands in. */
  readonly wasDamaged: boolean;
  private steps: Steps = { undo: [], redo: [] };
  private gesture?: { id: symbol; draft: unknown; steps: Steps };
  private readonly storedDraft: Stored<unknown>;
  private readonly storedSteps: Stored<Partial<Steps>>;

  /** `followed` is called when another tab has changed the draft or its steps. */
  constructor(
    gameName: string,
    private readonly editor: LevelEditor,
    scope: AbortSignal,
    followed: () => void,
  ) {
    const key = `draft.${gameName}`;
    this.storedDraft = new Stored(key);
    this.storedSteps = new Stored(`${key}.steps`);
    this.wasDamaged = playerStore.get(key) !== undefined && !editor.isDraft(this.storedDraft.get());
    this.load();
    for (const stored of [this.storedDraft, this.storedSteps]) {
      stored.onChange(scope, () => {
        this.load();
        followed();
      });
    }
  }

  can(direction: Direction): boolean {
    return this.steps[direction].length > 0;
  }

  edit(draft: unknown, id = Symbol()): void {
    if (this.gesture?.id !== id) {
      // A tab that was asleep may not have heard of another's edits.
      this.load();
      this.gesture = { id, draft: this.present, steps: this.steps };
    }
    const { draft: before, steps } = this.gesture;
    // A gesture that comes back to where it began is no step.
    if (sameJson(draft, before)) this.saveSteps(steps);
    else if (this.steps === steps)
      this.saveSteps({ undo: [...steps.undo, before].slice(-mostSteps), redo: [] });
    this.amend(draft);
  }

  amend(draft: unknown): void {
    this.present = draft;
    this.storedDraft.set(draft);
  }

  step(direction: Direction): void {
    this.load();
    const { steps } = this;
    const draft = steps[direction].pop();
    if (draft === undefined) return;
    steps[direction === "undo" ? "redo" : "undo"].push(this.present);
    this.saveSteps(steps);
    this.amend(draft);
  }

  private saveSteps(steps: Steps): void {
    this.steps = steps;
    this.storedSteps.set(steps);
  }

  private load(): void {
    const { editor } = this;
    const readable = (list: unknown) =>
      Array.isArray(list) ? list.filter((draft) => editor.isDraft(draft)) : [];
    const { undo, redo } = this.storedSteps.get() ?? {};
    this.steps = { undo: readable(undo), redo: readable(redo) };
    this.present =
      readable([this.storedDraft.get()])[0] ?? this.steps.undo.pop() ?? editor.firstDraft;
    this.gesture = undefined;
  }
}
