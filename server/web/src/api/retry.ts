import { sleep } from "../ui/time";
import { messageOf, reasonOf, retryDelayOf } from "./errors";

const firstDelay = 400;
const longestDelay = 5_000;

const troubles = new Map<object, string>();
let show: (trouble: string | undefined) => void = () => {};

/** The listener is told why calls are being retried, and then that none is. */
export function onTrouble(listener: typeof show): void {
  show = listener;
}

function note(call: object, trouble?: string): void {
  if (trouble) troubles.set(call, trouble);
  else troubles.delete(call);
  show([...troubles.values()][0]);
}

/** Repeats a call until it is answered or refused. Every call that the page makes is safe to. */
export async function retrying<T>(attempt: () => Promise<T>, signal: AbortSignal): Promise<T> {
  const call = {};
  try {
    for (let delay = firstDelay; ; delay = Math.min(2 * delay, longestDelay)) {
      try {
        return await attempt();
      } catch (error) {
        const least = retryDelayOf(error);
        if (least === undefined || signal.aborted) throw error;
        note(call, reasonOf(error) ? messageOf(error) : "Connection lost");
        await sleep(least + delay * (0.5 + Math.random() / 2), signal);
      }
    }
  } finally {
    note(call);
  }
}
