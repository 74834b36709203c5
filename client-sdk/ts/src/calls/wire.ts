import type {
  DescMessage,
  DescMethodServerStreaming,
  DescMethodUnary,
  MessageInitShape,
  MessageShape,
} from "@bufbuild/protobuf";
import { createConnectTransport } from "@connectrpc/connect-web";
import { headers } from "#platform";
import { StonecutterError } from "../error.js";
import { Code } from "../messages.js";
import { encode } from "./encode.js";
import { type Exchange, failureOf } from "./failure.js";
import { checkTimeout, Limit } from "./limit.js";
import type { RetryOptions } from "./retry.js";

export interface ConnectionOptions extends RetryOptions {
  /** Such as https://game.example, or https://game.example/api behind a proxy. */
  baseUrl: string | URL;
  /** For one attempt, after which the next is made. 5 s by default. */
  attemptTimeoutMs?: number;
  /** In place of the global one, such as to add headers or to use a proxy. */
  fetch?: typeof fetch;
}

export interface Attempt {
  signal?: AbortSignal;
  token?: string;
}

// The server sends something on a stream this often.
const heartbeat = 15_000;
// A browser's tools can show JSON, but it may take six bytes for one, and a request has 64 KiB.
const largestAsJson = 8 * 1024;

function checkUrl(given: string | URL): string {
  const text = `${given}`;
  try {
    const { href, origin, pathname } = new URL(text);
    if (/^https?:/.test(href) && href === origin + pathname) return href;
  } catch {
    // It gets the same advice.
  }
  const message = "baseUrl must be a whole http:// or https:// address, with no query or password";
  throw new StonecutterError(Code.INVALID_ARGUMENT, message);
}

async function* only<T>(value: T) {
  yield value;
}

/** Single attempts at calls, over the Connect protocol. They throw only StonecutterErrors. */
export class Wire {
  private readonly baseUrl: string;
  readonly attemptTimeout: number;

  constructor(private readonly options: ConnectionOptions) {
    this.baseUrl = checkUrl(options.baseUrl);
    this.attemptTimeout = checkTimeout("attemptTimeoutMs", options.attemptTimeoutMs ?? 5_000);
  }

  async unary<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    request: MessageInitShape<I>,
    attempt: Attempt,
  ): Promise<MessageShape<O>> {
    const { transport, header, answer } = this.exchange(encode(method.input, request), attempt);
    return new Limit(this.attemptTimeout, attempt.signal).run(async (limit) => {
      const reply = transport.unary(method, limit.signal, undefined, header, request);
      return (await answer(reply, limit)).message;
    });
  }

  /** Only the wait for a message is timed, so a slow reader does not break the stream. */
  async *stream<I extends DescMessage, O extends DescMessage>(
    method: DescMethodServerStreaming<I, O>,
    request: MessageInitShape<I>,
    attempt: Attempt,
  ): AsyncGenerator<MessageShape<O>, void> {
    const { transport, header, answer } = this.exchange(encode(method.input, request), attempt);
    const whole = new Limit(Infinity, attempt.signal);
    const within = <T>(time: number, work: Promise<T>) =>
      new Limit(time, whole.signal).run((limit) => answer(work, limit));
    try {
      const opening = transport.stream(method, whole.signal, undefined, header, only(request));
      const messages = (await within(this.attemptTimeout, opening)).message[Symbol.asyncIterator]();
      for (;;) {
        const next = await within(heartbeat + this.attemptTimeout, messages.next());
        if (next.done) return;
        yield next.value;
      }
    } finally {
      whole.end();
    }
  }

  // Connect's errors leave out the HTTP status, so each attempt has a fetch that notes it.
  private exchange(encoded: Uint8Array, { token }: Attempt) {
    const exchange: Exchange = { sent: false };
    const { fetch = globalThis.fetch } = this.options;
    const transport = createConnectTransport({
      baseUrl: this.baseUrl,
      useBinaryFormat: encoded.length > largestAsJson,
      fetch: async (url, init) => {
        exchange.sent = true;
        exchange.reply = await fetch(url, init);
        return exchange.reply;
      },
    });
    const answer = <T>(work: Promise<T>, limit: Limit) =>
      limit.wait(work.catch((error) => Promise.reject(failureOf(error, exchange))));
    const header = token ? { ...headers, authorization: `Bearer ${token}` } : headers;
    return { transport, header, answer };
  }
}
