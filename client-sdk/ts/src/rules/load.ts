import { fetchFile } from "#platform";
import { failureOf } from "../calls/failure.js";
import { Limit } from "../calls/limit.js";
import { Retrier, type RetryOptions } from "../calls/retry.js";
import { StonecutterError } from "../error.js";
import { instantiate } from "./module.js";

const attemptTimeout = 15_000;

async function download(url: URL | string, limit: Limit): Promise<ArrayBuffer> {
  let reply: Response | undefined;
  try {
    reply = await limit.wait(fetchFile(url, limit.signal));
    if (!reply.ok) throw new Error(reply.statusText);
    return await limit.wait(reply.arrayBuffer());
  } catch (error) {
    const { code, message, retryDelayMs } = failureOf(error, { sent: true, reply });
    throw new StonecutterError(code, `the rules did not load from ${url}: ${message}`, {
      retryDelayMs,
      cause: error,
    });
  }
}

/**
 * Loads the rules of the built-in games, once for the whole program, from an address or from bytes.
 * By default they are the package's own rules.wasm, found beside its code.
 */
export async function loadRules(
  source: URL | string | ArrayBuffer | Uint8Array = new URL("../rules.wasm", import.meta.url),
  options: RetryOptions = {},
): Promise<void> {
  if (typeof source !== "string" && !(source instanceof URL)) return instantiate(source);
  const retrier = new Retrier(options);
  const attempt = ({ signal }: Limit) =>
    new Limit(attemptTimeout, signal).run((own) => download(source, own));
  return instantiate(await retrier.call({}, attempt));
}
