// What "#platform" is in Node.
import { readFile } from "node:fs/promises";
import type * as web from "./web.js";

// Node 18 has no global `crypto`.
export { randomBytes } from "node:crypto";

declare const PACKAGE_VERSION: string;

export const headers: typeof web.headers = { "user-agent": `stonecutter-ts/${PACKAGE_VERSION}` };

/** Node's fetch reads no files. */
export const fetchFile: typeof web.fetchFile = async (url, signal) => {
  if (!`${url}`.startsWith("file:")) return fetch(url, { signal });
  const bytes = await readFile(new URL(url)).catch(() => undefined);
  return bytes ? new Response(new Uint8Array(bytes)) : new Response(null, { status: 404 });
};
