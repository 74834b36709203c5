import type { Level, Move } from "@stonecutter/client/messages";

/**
 * The part of the editor that is a game's own. A draft is plain JSON, and an edit makes a new one,
 * so that the rest of the editor can store it, undo it and share it between tabs.
 */
export interface LevelEditor<Draft = unknown> {
  readonly picture: HTMLElement;
  readonly controls: HTMLElement;
  readonly firstDraft: Draft;
  /** Whether what was stored can be shown. It need not be a valid level. */
  isDraft(stored: unknown): boolean;
  /** A draft of exactly this level, which has its solution. */
  draftOf(level: Level): Draft;
  /** Throws a RulesError if it is not valid. */
  levelOf(draft: Draft): Level;
  /** Called first, and then for each draft that the editor did not make itself. */
  show(draft: Draft): void;
  /** How long a win is, in a game where a shorter one lowers par. */
  lengthOf?(win: Move): number;
  /** Rewords a reason that would puzzle an operator. */
  explain?(problem: string): string;
}

/** Where a game's editor sends the drafts that it makes. */
export interface Edits<Draft = unknown> {
  /** Edits in a row with the same `gesture`, such as those of one drag, are undone as one. */
  edit(draft: Draft, gesture?: symbol): void;
  /** A change of view, which is kept but is nothing to undo. */
  amend(draft: Draft): void;
}

export const sameJson = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Whether a stored value has these members, each a whole number within `limit` of zero. */
export function hasIntegers(stored: unknown, keys: readonly string[], limit = 2 ** 31 - 1) {
  return keys.every((key) => {
    const value = Object(stored)[key];
    return Number.isInteger(value) && Math.abs(value) <= limit;
  });
}

export const isListOf = (stored: unknown, most: number, isItem: (item: unknown) => boolean) =>
  Array.isArray(stored) && stored.length <= most && stored.every(isItem);
