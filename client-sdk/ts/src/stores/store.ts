import { messageOf, StonecutterError } from "../error.js";
import { Code } from "../messages.js";

/**
 * Where a client keeps its player and their moves. Each method may return a promise. A `set` must
 * be all or nothing, and should be durable when it is done.
 */
export interface Store {
  get(key: string): string | undefined | Promise<string | undefined>;
  set(key: string, value: string): void | Promise<void>;
  delete(key: string): void | Promise<void>;
  keys(): string[] | Promise<string[]>;
}

/** A store of JSON values, whose failures are StonecutterErrors. */
export class JsonStore {
  constructor(private readonly store: Store) {}

  /** Nothing if the value is missing or damaged. */
  async get(key: string): Promise<unknown> {
    const text = await this.use((store) => store.get(key));
    try {
      return JSON.parse(text ?? "");
    } catch {
      return undefined;
    }
  }

  set(key: string, value: unknown): Promise<void> {
    return this.use((store) => store.set(key, JSON.stringify(value)));
  }

  delete(key: string): Promise<void> {
    return this.use((store) => store.delete(key));
  }

  keys(): Promise<string[]> {
    return this.use((store) => store.keys());
  }

  private async use<T>(action: (store: Store) => T | Promise<T>): Promise<T> {
    try {
      return await action(this.store);
    } catch (cause) {
      const message = `the client's store failed: ${messageOf(cause)}`;
      throw new StonecutterError(Code.FAILED_PRECONDITION, message, { cause });
    }
  }
}
