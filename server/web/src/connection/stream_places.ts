// Over HTTP/1.1 all of a browser's tabs share six connections, and a stream holds one.
const mostStreams = 2;

/** Holds one of the browser's places for a stream until `signal` ends, if one is free. */
export async function mayStream(signal: AbortSignal): Promise<boolean> {
  const ended = new Promise((resolve) => signal.addEventListener("abort", resolve));
  // A page that is served without TLS has no locks.
  for (let place = 0; navigator.locks && place < mostStreams && !signal.aborted; ++place) {
    const taken = await new Promise((resolve, reject) => {
      const hold = (lock: Lock | null) => {
        resolve(lock);
        return lock && ended;
      };
      navigator.locks
        .request(`stonecutter.stream.${place}`, { ifAvailable: true }, hold)
        .catch(reject);
    });
    if (taken) return true;
  }
  return false;
}
