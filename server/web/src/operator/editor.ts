import { ImportStatus, type Level, type Move } from "@stonecutter/client/messages";
import { RulesError } from "@stonecutter/client/rules";
import type { Game } from "../games/game";
import type { LevelEditor } from "../games/level_editor";
import { gameNamed, games, puzzleOf } from "../games/lookup";
import { playFreely } from "../play/free_play";
import { stat } from "../play/hud";
import { StageContainer } from "../stage/container";
import { button, fill, h, link, note, row, tabs } from "../ui/dom";
import { icon } from "../ui/icons";
import { scopeWithin, sleep } from "../ui/time";
import { gradeTitle, percent } from "../ui/words";
import type { Admin, AdminView } from "./access";

const editableGames = games.filter((game) => game.createEditor);

function ratingOf(level: Level) {
  const { difficulty, grade, rating } = level;
  return h(
    "div",
    "stats",
    stat("Difficulty", `${difficulty} · ${gradeTitle(grade)}`),
    ...(puzzleOf(level).stats ?? []).map(([label, value]) => stat(label, value)),
    rating && stat("Won first try", percent(rating.firstTryChance)),
    rating && stat("Typical tries", rating.typicalTries.toFixed(1)),
  );
}

/** What is done with a level once it is valid, which is the same for every game. */
class EditorPage {
  readonly element: HTMLElement;
  private readonly editor: LevelEditor;
  private readonly pane = h("div", "editor-pane");
  private readonly validity = h("div");
  private readonly findings = h("div", "controls");
  private readonly reserve = h("input", { type: "checkbox" });
  private readonly actions = [
    button("Test play", () => this.testPlay()),
    button("Solve and rate", () => this.rate()),
    button("Publish", () => this.publish(), "primary"),
  ];
  private level?: Level;
  private showing?: AbortController;

  constructor(
    private readonly admin: Admin,
    private readonly game: Game,
    private readonly scope: AbortSignal,
  ) {
    if (!game.createEditor) throw new Error(`${game.title} has no editor`);
    this.editor = game.createEditor(() => this.check(), scope);
    this.validity.setAttribute("role", "status");
    const address = (each: Game) => `#/editor/${each.name}`;
    const aside = h(
      "aside",
      "editor",
      tabs(
        editableGames.map((each) => [each.title, address(each)]),
        address(game),
      ),
      this.editor.controls,
      this.validity,
      row(...this.actions),
      h("label", "row note", this.reserve, "Keep it secret, for one race"),
      this.findings,
    );
    this.element = h("div", "game", h("div", "game-body", this.pane, aside));
    this.check();
  }

  private check(): void {
    this.edit();
    fill(this.findings);
    let problem: string | undefined;
    try {
      this.level = this.editor.level();
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      this.level = undefined;
      problem = error.message.replace(/^level\./, "");
      problem = this.editor.explain?.(problem) ?? problem;
    }
    this.validity.className = `status-box ${problem ? "bad" : "good"}`;
    const title = problem ? [icon("cross"), "Not valid"] : [icon("check"), "Valid"];
    fill(this.validity, h("b", "", ...title), problem && note(problem));
    for (const action of this.actions) action.disabled = !this.level;
  }

  private edit(): void {
    this.showing?.abort();
    if (!this.pane.contains(this.editor.picture)) fill(this.pane, this.editor.picture);
  }

  /** Puts a stage in the level editor's place until `act` is done, or the operator goes back. */
  private async show(
    act: (container: StageContainer, scope: AbortSignal) => Promise<void>,
  ): Promise<void> {
    this.showing?.abort();
    this.showing = scopeWithin(this.scope);
    const { signal } = this.showing;
    const container = new StageContainer(signal);
    fill(
      this.pane,
      container.element,
      button([icon("back"), "Edit"], () => this.edit(), "floating"),
    );
    await act(container, signal);
    this.edit();
  }

  private testPlay(): void {
    const { level } = this;
    if (!level) return;
    void this.show(async (container, scope) => {
      const { played } = await playFreely(container, level, { assist: false, hints: false }, scope);
      // It proves a level that the solvers would give up on.
      level.solution ??= played;
    });
  }

  private watch(level: Level, solution: Move): void {
    void this.show(async (container, scope) => {
      await container.stageFor(level).playBack(solution);
      await sleep(700, scope);
    });
  }

  private async rate(): Promise<void> {
    const asked = this.level;
    if (!asked) return;
    const [level] = (await this.admin.rateLevels({ levels: [asked] })).levels;
    if (!level || asked !== this.level) return;
    const { solution } = level;
    fill(
      this.findings,
      ratingOf(level),
      note("These are by simulated players."),
      solution &&
        row(
          button([icon("play"), "Watch the solution"], () => this.watch(level, solution), "small"),
        ),
    );
  }

  private async publish(): Promise<void> {
    if (!this.level) return;
    const request = { levels: [this.level], reserve: this.reserve.checked };
    const [result] = (await this.admin.importLevels(request)).results;
    if (!result) return;
    const headline = {
      [ImportStatus.DUPLICATE]: "Already in the catalogue",
      [ImportStatus.RETIRED]: "In the catalogue, and retired",
    }[result.status as number];
    const play = link("Play it", `./#/practice/${this.game.name}/${result.id}`, "");
    fill(
      this.findings,
      h(
        "div",
        "status-box good",
        h("b", "", headline ?? "Published"),
        note(`Difficulty ${result.difficulty}. `, !request.reserve && play),
        h("code", "", result.id),
      ),
    );
  }
}

export const editorView: AdminView = (admin, scope, gameName) =>
  new EditorPage(admin, gameNamed(gameName || editableGames[0]?.name), scope).element;
