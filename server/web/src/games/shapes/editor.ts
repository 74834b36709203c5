import type { Move } from "@stonecutter/client/messages";
import { RulesError } from "@stonecutter/client/rules";
import { button, fill, h } from "../../ui/dom";
import { scopeWithin } from "../../ui/scope";
import { type Edits, type LevelEditor, sameJson } from "../level_editor";
import { uncut } from "./cutting_canvas";
import {
  draftOf,
  edited,
  firstDraft,
  isDraft,
  levelOf,
  type ShapesDraft,
  type Step,
  stoneOf,
} from "./editor_draft";
import { GoalEditor } from "./goal_editor";
import { OutlineEditor } from "./outline_editor";

function canBeCut(draft: ShapesDraft): boolean {
  try {
    stoneOf(draft);
    return true;
  } catch (error) {
    if (error instanceof RulesError) return false;
    throw error;
  }
}

function stepOf(draft: ShapesDraft): Step {
  const cutting = draft.step ? draft.step === "goal" : draft.cuts.lines.length > 0;
  return cutting && canBeCut(draft) ? "goal" : "stone";
}

/** The two steps of making a level: drawing the stone, and cutting the goal from it. */
export class ShapesEditor implements LevelEditor<ShapesDraft> {
  readonly picture = h("div", "stage");
  readonly firstDraft = firstDraft;
  readonly isDraft = isDraft;
  readonly draftOf = draftOf;
  readonly levelOf = levelOf;
  private readonly steps = {
    stone: button("1. Draw the stone", () => this.goTo("stone"), "small"),
    goal: button("2. Cut the goal", () => this.goTo("goal"), "small"),
  };
  private readonly stepRow = h("div", "editor-steps", this.steps.stone, this.steps.goal);
  readonly controls = h("div", "editor-controls", this.stepRow);
  private draft = firstDraft;
  private gesture?: { id?: symbol; from: ShapesDraft };
  private current?: {
    step: Step;
    began: ShapesDraft;
    editor: OutlineEditor | GoalEditor;
    scope: AbortController;
  };

  constructor(
    private readonly edits: Edits<ShapesDraft>,
    private readonly scope: AbortSignal,
  ) {}

  show(draft: ShapesDraft): void {
    this.gesture = undefined;
    this.display(draft);
  }

  lengthOf({ kind }: Move): number {
    return kind.case === "cuts" ? kind.value.lines.length : 0;
  }

  explain(problem: string): string {
    return problem.replace(/^start:/, "the stone").replace(/^goal: (?=is|must)/, "the goal ");
  }

  private display(draft: ShapesDraft): void {
    const step = stepOf(draft);
    const began = this.current?.began;
    const otherStone =
      !sameJson(draft.corners, began?.corners) ||
      (draft.opened && !sameJson(draft.opened, began?.opened));
    this.draft = { ...draft, step };
    if (step !== this.current?.step || (step === "goal" && otherStone)) this.begin(step);
    this.current?.editor.show(draft);
    for (const [name, each] of Object.entries(this.steps)) {
      each.classList.toggle("primary", name === step);
      each.setAttribute("aria-pressed", `${name === step}`);
    }
    this.steps.goal.disabled = !canBeCut(draft);
  }

  private goTo(step: Step): void {
    this.show({ ...this.draft, step });
    this.edits.amend(this.draft);
  }

  private change(change: Partial<ShapesDraft>, gesture?: symbol): void {
    // From the gesture's start, so that one that is called off leaves the draft just as it was.
    if (!gesture || gesture !== this.gesture?.id) this.gesture = { id: gesture, from: this.draft };
    this.display(edited(this.gesture.from, change));
    this.edits.edit(this.draft, gesture);
  }

  private begin(step: Step): void {
    this.current?.scope.abort();
    const scope = scopeWithin(this.scope);
    const editor =
      step === "goal"
        ? new GoalEditor(this.draft, (cuts, by) => this.change({ cuts }, by), scope.signal)
        : new OutlineEditor(
            (corners, by) => this.change({ corners }, by),
            () => this.change({ corners: [], cuts: uncut }),
            scope.signal,
          );
    this.current = { step, began: this.draft, editor, scope };
    fill(this.picture, h("div", "picture", editor.canvas));
    // The row stays where it is, since one of its buttons may have the focus.
    while (this.stepRow.nextSibling) this.stepRow.nextSibling.remove();
    this.controls.append(...editor.controls);
  }
}
