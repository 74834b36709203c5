// A scope is an AbortSignal that ends with a view or a part of one. These all end with theirs.

/** Rejects as soon as the signal aborts, which is how a closed view's work comes to an end. */
export function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal.reason);
    };
    const timer = setTimeout(() => {
      signal.removeEventListener("abort", abort);
      resolve();
    }, milliseconds);
    signal.addEventListener("abort", abort, { once: true });
  });
}

/** Runs `action` now and then at intervals, until the signal aborts. */
export function every(milliseconds: number, signal: AbortSignal, action: () => void): void {
  if (signal.aborted) return;
  const timer = setInterval(action, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer), { once: true });
  action();
}

/** A scope that can be ended by itself, and ends with its parent in any case. */
export function scopeWithin(parent: AbortSignal): AbortController {
  const scope = new AbortController();
  if (parent.aborted) scope.abort();
  parent.addEventListener("abort", () => scope.abort(), { signal: scope.signal });
  return scope;
}
