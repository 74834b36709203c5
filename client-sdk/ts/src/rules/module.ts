// The C API of client-sdk/c, as WebAssembly. Its structs are rows of 32-bit integers.
import { messageOf, StonecutterError } from "../error.js";
import { Code } from "../messages.js";

type Call = (...values: number[]) => number;

/** A level or move that the rules do not accept, with their reason. */
export class RulesError extends StonecutterError {
  override name = "RulesError";

  constructor(field: string, problem: string) {
    super(Code.INVALID_ARGUMENT, `${field}: ${problem}`, { reason: "INVALID_FIELD", field });
  }
}

/** A struct to pass by pointer: its first words, and how many it has in all. */
export interface Struct {
  words?: number[];
  size: number;
}

/** Calls a game's stonecutter_<name> for one turn of a run, and returns its verdict. */
export type TakeTurn = (name: string, level: Struct, attempt: Struct, verdict: Struct) => Reader;

const errorBytes = { field: 64, problem: 192 };
// Enough for the largest call, which is a whole flight's frames.
const scratchBytes = 1 << 17;

let loaded:
  | { exports: WebAssembly.Exports; memory: WebAssembly.Memory; scratch: number }
  | undefined;

export async function instantiate(bytes: ArrayBuffer | Uint8Array): Promise<void> {
  const { instance } = await WebAssembly.instantiate(bytes as ArrayBuffer).catch((cause) => {
    const message = `the rules did not load: ${messageOf(cause)}`;
    throw new StonecutterError(Code.INVALID_ARGUMENT, message, { cause });
  });
  const { exports } = instance;
  (exports._initialize as Call)();
  const scratch = (exports.malloc as Call)(scratchBytes);
  loaded = { exports, memory: exports.memory as WebAssembly.Memory, scratch };
}

/** Calls stonecutter_<name>, and returns a reader for each struct as the call left it. */
export function call<const Structs extends (Struct | number)[]>(name: string, ...given: Structs) {
  if (!loaded) throw new StonecutterError(Code.FAILED_PRECONDITION, "await loadRules() first");
  const { exports, memory, scratch } = loaded;
  let free = scratch + errorBytes.field + errorBytes.problem;
  const values = given.map((argument) => {
    if (typeof argument === "number") return argument;
    const address = free;
    free += argument.size * 4;
    new Int32Array(memory.buffer, address, argument.size).fill(0).set(argument.words ?? []);
    return address;
  });
  if ((exports[`stonecutter_${name}`] as Call)(...values, scratch) !== 0) {
    const text = (address: number, size: number) =>
      new TextDecoder().decode(new Uint8Array(memory.buffer, address, size)).replace(/\0.*/s, "");
    throw new RulesError(
      text(scratch, errorBytes.field),
      text(scratch + errorBytes.field, errorBytes.problem),
    );
  }
  const readers = given.map((argument, i) =>
    typeof argument === "number"
      ? undefined
      : new Reader(new Int32Array(memory.buffer, values[i], argument.size)),
  );
  return readers as { [I in keyof Structs]: Structs[I] extends Struct ? Reader : undefined };
}

/** Reads a struct's members in order. It holds until the next call. */
export class Reader {
  private at = 0;

  constructor(private readonly words: Int32Array) {}

  int(): number {
    return this.words[this.at++] ?? 0;
  }

  flag(): boolean {
    return this.int() !== 0;
  }

  /** A count, and then an array that takes `size` words however few of its items are in use. */
  list<T>(size: number, item: () => T): T[] {
    const length = this.int();
    const end = this.at + size;
    const items = Array.from({ length }, item);
    this.at = end;
    return items;
  }
}

/** The words of a count and an array of `capacity` items. The rules refuse a count beyond that. */
export function listWords(items: number[][], capacity: number, wordsEach: number): number[] {
  const words = items.slice(0, capacity).flat();
  return [
    items.length,
    ...words,
    ...new Array<number>(capacity * wordsEach - words.length).fill(0),
  ];
}
