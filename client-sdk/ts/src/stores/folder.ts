import { mkdir, open, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { randomHex } from "../random.js";
import type { Store } from "./store.js";

const kept = ".json";
const partial = ".partial";
// A partial file that is younger may be another process's, about to be renamed.
const abandonedAfter = 60_000;

function ifMissing<T>(fallback: T) {
  return (error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return fallback;
    throw error;
  };
}

async function sync(path: string, flags: string, text?: string): Promise<void> {
  const file = await open(path, flags, 0o600);
  try {
    if (text !== undefined) await file.writeFile(text);
    await file.sync();
  } finally {
    await file.close();
  }
}

/**
 * A file for each key, which only its owner can read, in a folder that is made when first needed.
 * A value is synced to disk and then renamed into place, so a kill leaves the old one or the new.
 */
export function folderStore(path: string): Store {
  const folder = resolve(path);
  const fileOf = (key: string) => join(folder, encodeURIComponent(key) + kept);
  const sweep = async (name: string) => {
    const file = await stat(join(folder, name)).catch(ifMissing(undefined));
    if (file && Date.now() - file.mtimeMs > abandonedAfter)
      await rm(join(folder, name), { force: true });
  };
  return {
    get: (key) => readFile(fileOf(key), "utf8").catch(ifMissing(undefined)),
    async set(key, value) {
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const draft = join(folder, randomHex(8) + partial);
      await sync(draft, "wx", value);
      await rename(draft, fileOf(key));
      // Windows cannot sync a folder.
      if (process.platform !== "win32") await sync(folder, "r");
    },
    delete: (key) => rm(fileOf(key), { force: true }),
    async keys() {
      const names = await readdir(folder).catch(ifMissing<string[]>([]));
      await Promise.all(names.filter((name) => /^[\da-f]{16}\.partial$/.test(name)).map(sweep));
      const own = names.filter((name) => /^([\w.!~*'()-]|%[\dA-F]{2})+\.json$/.test(name));
      return own.map((name) => decodeURIComponent(name.slice(0, -kept.length)));
    },
  };
}
