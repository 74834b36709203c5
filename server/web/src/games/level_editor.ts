import type { Level } from "stonecutter/v1/level_pb";

/** The part of the editor that is a game's own. It calls `changed` after every edit. */
export interface LevelEditor {
  readonly picture: HTMLElement;
  readonly controls: HTMLElement;
  /** The level as it stands. Throws, with the reason, if that is not valid. */
  level(): Level;
}
