import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { retrying } from "./retry";

export interface Credentials {
  token(): Promise<string>;
  /** The server refused this token. Returns whether a fresh one can be had. */
  discard(token: string): boolean;
}

// Relative to the page, so that a proxy may serve both under a prefix.
const plain = createConnectTransport({ baseUrl: new URL(".", location.href).href });

async function authorized<T>(send: (header: HeadersInit) => Promise<T>, credentials?: Credentials) {
  if (!credentials) return send({});
  const token = await credentials.token();
  try {
    return await send({ authorization: `Bearer ${token}` });
  } catch (error) {
    const refused = ConnectError.from(error).code === Code.Unauthenticated;
    if (!refused || !credentials.discard(token)) throw error;
    return send({ authorization: `Bearer ${await credentials.token()}` });
  }
}

/** Calls that carry a token, outlast a lost connection, and end when `scope` does. */
export function transportFor(scope: AbortSignal, credentials?: Credentials): Transport {
  return {
    unary: (method, signal = scope, timeout = 15_000, _header, input) => {
      const send = (header: HeadersInit) => plain.unary(method, signal, timeout, header, input);
      return retrying(() => authorized(send, credentials), signal);
    },
    // A stream's reader resumes it, since only the reader knows where from.
    stream: (method, signal = scope, timeout, _header, input) =>
      authorized((header) => plain.stream(method, signal, timeout, header, input), credentials),
  };
}
