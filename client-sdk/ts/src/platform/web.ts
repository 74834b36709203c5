// What "#platform" is everywhere but in Node.

/** A browser names itself, and another name would need the server's leave. */
export const headers: Record<string, string> = {};

export const randomBytes = (size: number): Uint8Array =>
  crypto.getRandomValues(new Uint8Array(size));

export const fetchFile = (url: URL | string, signal: AbortSignal): Promise<Response> =>
  fetch(url, { signal });
