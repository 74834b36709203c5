// What the page adds to each attempt at a call, for bad connections and many tabs.
import { scopeWithin } from "../ui/scope";
import { showWaiting } from "../ui/trouble";
import { mayStream } from "./stream_places";

export interface Patience {
  /** The milliseconds after which the visitor is told that the page is waiting. */
  tellAfter: number;
  /** Those after which a first attempt with no sign of a reply gives way to the next. */
  retryAfter?: number;
}

/** A proxy may refuse a call while its server is away, which the client would take as final. */
function isProxysRefusal({ status }: Response, body: string): boolean {
  return status >= 400 && status < 500 && status !== 429 && !body.includes("stonecutter.v1.");
}

/** Whatever it throws, the client takes for a lost connection: it tries again, or polls. */
export function patientFetch({ tellAfter, retryAfter }: Patience): typeof fetch {
  // It doubles with each silence, in case the connection is only slow.
  let patience = retryAfter;
  return async (url, init) => {
    const attempt = scopeWithin(init?.signal ?? new AbortController().signal);
    const { signal } = attempt;
    if (`${url}`.endsWith("/WatchRace")) {
      if (!(await mayStream(signal))) throw new Error("other tabs have the streams");
      return fetch(url, init);
    }
    const [began, allowed] = [performance.now(), patience];
    const answered = scopeWithin(signal);
    const telling = setTimeout(() => showWaiting(answered.signal), tellAfter);
    const giveUp = () => {
      patience = allowed && 2 * allowed;
      attempt.abort();
    };
    const silence = allowed && setTimeout(giveUp, allowed);
    try {
      // A search that is called off as the tab closes must still arrive.
      const keepalive = `${url}`.endsWith("/LeaveRace");
      const reply = await fetch(url, { ...init, signal, keepalive });
      clearTimeout(silence);
      if (performance.now() - began < tellAfter) patience = retryAfter;
      if (isProxysRefusal(reply, await reply.clone().text())) throw new Error("a proxy refused it");
      return reply;
    } finally {
      clearTimeout(silence);
      clearTimeout(telling);
      answered.abort();
    }
  };
}
