import { browserStore } from "@stonecutter/client";

/** A tab opened with ?guest is a player of its own, for as long as it is open. */
export const isGuest = new URLSearchParams(location.search).has("guest");

const prefix = "stonecutter.";
export const playerStore = browserStore(isGuest ? "sessionStorage" : "localStorage", prefix);

/** A JSON value that outlasts a reload, or just this page where the browser forbids storage. */
export class Stored<T> {
  constructor(
    private readonly key: string,
    private readonly store = playerStore,
  ) {}

  get(): T | undefined {
    try {
      return JSON.parse(this.store.get(this.key) ?? "");
    } catch {
      return undefined;
    }
  }

  set(value: T | undefined): void {
    if (value === undefined) this.store.delete(this.key);
    else this.store.set(this.key, JSON.stringify(value));
  }

  /** Calls `listener` whenever another tab has written it, until `scope` ends. */
  onChange(scope: AbortSignal, listener: () => void): void {
    const hear = ({ key }: StorageEvent) => {
      // A null key means that everything was cleared.
      if (!isGuest && (key === null || key === prefix + this.key)) listener();
    };
    addEventListener("storage", hear, { signal: scope });
  }
}
