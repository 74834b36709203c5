import type { Store } from "./store.js";

/**
 * The browser's storage, under keys that begin with `prefix`. What the browser forbids or has no
 * room for is kept in memory, for as long as the page is open.
 */
export function browserStore(
  area: "localStorage" | "sessionStorage" = "localStorage",
  prefix = "stonecutter.",
) {
  const unsaved = new Map<string, string>();
  const use = <T>(action: (storage: Storage) => T): T | undefined => {
    try {
      return action(globalThis[area]);
    } catch {
      return undefined;
    }
  };
  return {
    get: (key: string) =>
      unsaved.get(key) ?? use((from) => from.getItem(prefix + key)) ?? undefined,
    set(key: string, value: string) {
      unsaved.set(key, value);
      use((to) => {
        to.setItem(prefix + key, value);
        unsaved.delete(key);
      });
    },
    delete(key: string) {
      unsaved.delete(key);
      use((from) => from.removeItem(prefix + key));
    },
    keys() {
      const saved = (use(Object.keys) ?? []).filter((key) => key.startsWith(prefix));
      return [...new Set([...saved.map((key) => key.slice(prefix.length)), ...unsaved.keys()])];
    },
  } satisfies Store;
}
