import type { Level } from "@stonecutter/client/messages";

/** The part of the editor that is a game's own. */
export interface LevelEditor {
  readonly picture: HTMLElement;
  readonly controls: HTMLElement;
  /** The level as it stands. Throws a RulesError if that is not valid. */
  level(): Level;
  /** Rewords a reason that would puzzle an operator. */
  explain?(problem: string): string;
}
