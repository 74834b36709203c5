import { equals } from "@bufbuild/protobuf";
import { type Level, LevelSchema, type Move } from "@stonecutter/client/messages";
import { RulesError } from "@stonecutter/client/rules";
import { type Edits, type LevelEditor, sameJson } from "../../games/level_editor";
import { playFreely } from "../../play/free_play";
import { button, fill, h, note, row } from "../../ui/dom";
import { icon } from "../../ui/icons";
import { sleep } from "../../ui/scope";
import { toast } from "../../ui/toast";
import { capitalised } from "../../ui/words";
import type { Admin } from "../access";
import { Check, type Finding } from "./check";
import { type Direction, Drafts } from "./drafts";
import { findingBox, headlines } from "./finding_box";
import { Pane } from "./pane";
import { Publishing } from "./publishing";
import { undoButtons, undoLegend } from "./undo_buttons";
import { Wins } from "./wins";

/** The editor, but for what is a game's own. */
export class EditorPage {
  readonly tools: HTMLElement[];
  readonly body: HTMLElement;
  private readonly editor: LevelEditor;
  private readonly drafts: Drafts;
  private readonly wins: Wins;
  private readonly pane: Pane;
  private readonly publishing: Publishing;
  private readonly steps: Record<Direction, HTMLButtonElement>;
  private readonly status = h("div", "editor-status");
  private readonly headline = h("p");
  private readonly test = button([icon("play"), "Test play"], () => this.testPlay());
  private readonly watch = button("Watch the solution", () => this.watchSolution());
  private readonly retry = button("Check again", () => this.checkAgain());
  /** There is one for as long as the draft is valid by the rules. Otherwise there is a problem. */
  private check?: Check;
  private problem = "";
  private shown: unknown;

  constructor(
    private readonly admin: Admin,
    gameName: string,
    createEditor: (edits: Edits, scope: AbortSignal) => LevelEditor,
    private readonly scope: AbortSignal,
  ) {
    const edits: Edits = {
      edit: (draft, gesture) => {
        this.drafts.edit(draft, gesture);
        this.update();
      },
      amend: (draft) => {
        this.drafts.amend(draft);
        this.update();
      },
    };
    this.editor = createEditor(edits, scope);
    this.drafts = new Drafts(gameName, this.editor, scope, () => this.show());
    this.wins = new Wins(gameName, this.editor);
    this.wins.stored.onChange(scope, () => this.show());
    this.pane = new Pane(this.editor.picture, scope);
    this.publishing = new Publishing(admin, gameName, (draft) => this.replace(draft));
    this.publishing.changedAt.onChange(scope, () => this.checkAgain());
    const step = (direction: Direction) => {
      this.drafts.step(direction);
      this.show();
    };
    this.steps = undoButtons(step, () => !this.pane.isStaging, scope);
    this.status.setAttribute("role", "status");
    this.headline.setAttribute("aria-hidden", "true");

    const { controls, result } = this.publishing;
    const trying = row(this.test, this.watch, this.retry);
    const verdict = h("div", "editor-verdict", this.status, trying, controls, result);
    this.tools = [undoLegend(), this.steps.undo, this.steps.redo];
    this.body = h(
      "div",
      "editor-body",
      this.pane.element,
      this.headline,
      h("aside", "", this.editor.controls, verdict),
    );
    if (this.drafts.wasDamaged)
      toast("The stored draft was damaged, so an earlier one is shown.", "bad");
    this.show();
  }

  /** Makes a stored level the draft, and says whether that changed it. */
  open(level: Level): boolean {
    return this.replace(this.editor.draftOf(level));
  }

  private replace(draft: unknown): boolean {
    const changes = !sameJson(draft, this.drafts.present);
    this.drafts.edit(draft);
    this.show();
    return changes;
  }

  /** For a draft that the game's editor did not make. */
  private show(): void {
    if (!sameJson(this.shown, this.drafts.present)) this.editor.show(this.drafts.present);
    this.update();
  }

  private update(): void {
    if (!sameJson(this.shown, this.drafts.present)) this.pane.showPicture();
    this.shown = this.drafts.present;
    const level = this.level();
    if (!level || !this.check || !equals(LevelSchema, level, this.check.level)) {
      this.check?.cancel();
      this.check = level && new Check(this.admin, level, this.scope, () => this.render());
    }
    this.render();
  }

  private level(): Level | undefined {
    try {
      return this.wins.withBestSolution(this.editor.levelOf(this.drafts.present));
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      const problem = error.message.replace(/^level\./, "");
      this.problem = capitalised(this.editor.explain?.(problem) ?? problem);
      return undefined;
    }
  }

  private checkAgain(): void {
    this.check?.cancel();
    this.check = undefined;
    this.update();
  }

  private render(): void {
    const { check, drafts } = this;
    const finding: Finding = check?.finding ?? { kind: "invalid", problem: this.problem };
    const { kind } = finding;
    const box = findingBox(finding, Boolean(check && this.wins.of(check.level)));
    if (box.textContent !== this.status.textContent)
      this.publishing.keepingInView(() => fill(this.status, box));
    const [tone, title] = headlines[kind];
    this.headline.className = `editor-headline ${tone}`;
    fill(this.headline, title);

    this.steps.undo.disabled = !drafts.can("undo");
    this.steps.redo.disabled = !drafts.can("redo");
    this.test.disabled = kind === "invalid";
    this.watch.disabled = kind !== "valid";
    this.watch.hidden = kind === "unchecked";
    this.retry.hidden = kind !== "unchecked";
    this.publishing.update(
      check && { draft: drafts.present, level: check.level },
      kind !== "invalid" && kind !== "noWin",
      kind === "valid" ? finding.stored : undefined,
    );
  }

  private testPlay(): void {
    const { check } = this;
    if (!check) return;
    const onWin = (win: Move) => {
      this.wins.keep(check.level, win);
      this.update();
    };
    void this.pane.stage(async (container, scope) => {
      container.showOverlay(note("Asking the server how it would deal this level…"));
      await check.finished;
      scope.throwIfAborted();
      const level = check.finding.kind === "valid" ? check.finding.dealt : check.level;
      // Only a win without assist proves a level.
      const options = { assist: false, budgeted: true, hints: false, onWin };
      await playFreely(container, level, options, scope);
    });
  }

  private watchSolution(): void {
    const finding = this.check?.finding;
    if (finding?.kind !== "valid") return;
    const { dealt } = finding;
    void this.pane.stage(async (container, scope) => {
      if (dealt.solution) await container.stageFor(dealt).playBack(dealt.solution);
      await sleep(700, scope);
    });
  }
}
