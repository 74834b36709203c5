import { create, fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { type Cuts, type Move, MoveSchema } from "@stonecutter/client/messages";
import { Stored } from "../connection/storage";
import { type Course, keyOf } from "./course";

/** The turn that a try is for. */
export interface TryOwner {
  playerId: string;
  turn: number;
  levelId: string;
}

interface Unfinished extends TryOwner {
  partialTry?: JsonValue;
  /** Only release 1.0.0 wrote these two: its form of a partial try, and a move on its way. */
  cuts?: Cuts;
  move?: JsonValue;
}

/** The part of a try that is made, which neither a reload nor another tab may undo. */
export class SavedTry {
  private readonly stored: Stored<Unfinished>;

  constructor(course: Course) {
    this.stored = new Stored(`unfinished.${keyOf(course)}`);
  }

  partialTry(owner: TryOwner): Move | undefined {
    const { partialTry, cuts } = this.of(owner) ?? {};
    if (partialTry) return fromJson(MoveSchema, partialTry);
    return cuts && create(MoveSchema, { kind: { case: "cuts", value: cuts } });
  }

  /** A move that release 1.0.0 had not yet delivered. It is given once. */
  takeUnsent(owner: TryOwner): Move | undefined {
    const move = this.of(owner)?.move;
    if (!move) return undefined;
    this.clear();
    return fromJson(MoveSchema, move);
  }

  save(owner: TryOwner, move: Move): void {
    this.stored.set({ ...owner, partialTry: toJson(MoveSchema, move) });
  }

  /** Unless another tab has begun a later try. */
  clear(turn = Infinity): void {
    if ((this.stored.get()?.turn ?? 0) <= turn) this.stored.set(undefined);
  }

  onChange(scope: AbortSignal, listener: () => void): void {
    this.stored.onChange(scope, listener);
  }

  private of({ playerId, turn, levelId }: TryOwner): Unfinished | undefined {
    const saved = this.stored.get();
    const fits = saved?.playerId === playerId && saved.turn === turn && saved.levelId === levelId;
    return fits ? saved : undefined;
  }
}
