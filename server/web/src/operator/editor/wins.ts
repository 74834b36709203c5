import { create, fromJson, type JsonValue, toJson, toJsonString } from "@bufbuild/protobuf";
import { type Level, LevelSchema, type Move, MoveSchema } from "@stonecutter/client/messages";
import { judge } from "@stonecutter/client/rules";
import { Stored } from "../../connection/storage";
import type { LevelEditor } from "../../games/level_editor";

const mostWins = 50;

/** The same for two drafts that are the same level. */
export const puzzleKey = ({ puzzle }: Level) =>
  toJsonString(LevelSchema, create(LevelSchema, { puzzle }));

/** Wins in test play, each kept with its level, so that undoing an edit brings a win back too. */
export class Wins {
  readonly stored: Stored<Record<string, JsonValue>>;

  constructor(
    gameName: string,
    private readonly editor: LevelEditor,
  ) {
    this.stored = new Stored(`draft.${gameName}.wins`);
  }

  of(level: Level): Move | undefined {
    const stored = this.stored.get()?.[puzzleKey(level)];
    if (!stored) return undefined;
    try {
      const win = fromJson(MoveSchema, stored);
      return judge(level, win).won ? win : undefined;
    } catch {
      return undefined;
    }
  }

  keep(level: Level, win: Move): void {
    const best = toJson(MoveSchema, this.shorter(this.of(level), win));
    const key = puzzleKey(level);
    const others = Object.entries(this.stored.get() ?? {}).filter(([other]) => other !== key);
    this.stored.set(Object.fromEntries([...others, [key, best]].slice(-mostWins)));
  }

  /** A win proves a level that the solver would give up on, and a short one lowers par. */
  withBestSolution(level: Level): Level {
    const win = this.of(level);
    return win ? { ...level, solution: this.shorter(level.solution, win) } : level;
  }

  private shorter(known: Move | undefined, win: Move): Move {
    const lengthOf = (move: Move) => this.editor.lengthOf?.(move) ?? 0;
    return known && lengthOf(known) <= lengthOf(win) ? known : win;
  }
}
