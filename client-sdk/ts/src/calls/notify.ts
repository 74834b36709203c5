/** What a listener throws is reported as uncaught, and does not pass for the call's failure. */
export function notify<T>(listener: ((value: T) => void) | undefined, value: T): void {
  queueMicrotask(() => listener?.(value));
}
