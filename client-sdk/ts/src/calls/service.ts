import type {
  DescMessage,
  DescMethodServerStreaming,
  DescMethodUnary,
  DescService,
  MessageInitShape,
  MessageShape,
} from "@bufbuild/protobuf";
import { Limit } from "./limit.js";
import type { Retrier } from "./retry.js";
import type { Wire } from "./wire.js";

export interface CallOptions {
  /** Ends the call, with the code CANCELED. The server may have acted on it already. */
  signal?: AbortSignal;
  /** In place of the client's. For a stream, it is the time to open it or to resume it. */
  timeoutMs?: number;
}

export type Call<I extends DescMessage, Result> = (
  request: MessageInitShape<I>,
  options?: CallOptions,
) => Result;

/** A function for each method of a service. */
export type Calls<Service extends DescService> = {
  [Name in keyof Service["method"]]: Service["method"][Name] extends DescMethodUnary<
    infer I,
    infer O
  >
    ? Call<I, Promise<MessageShape<O>>>
    : Service["method"][Name] extends DescMethodServerStreaming<infer I, infer O>
      ? Call<I, AsyncIterable<MessageShape<O>>>
      : never;
};

export interface Channel {
  retrier: Retrier;
  wire: Wire;
  /** One that is never renewed. */
  token?: string;
}

/** Makes a function of each method that is not a stream. */
export function unaryCallsOf<Service extends DescService>(
  service: Service,
  make: (method: DescMethodUnary) => Call<DescMessage, unknown>,
): Calls<Service> {
  const unary = service.methods.filter(({ methodKind }) => methodKind === "unary");
  const calls = unary.map((method) => [method.localName, make(method as DescMethodUnary)]);
  return Object.fromEntries(calls);
}

/** A stream is retried only until its first message, since it would begin again from the start. */
async function* stream(
  { retrier, wire, token }: Channel,
  method: DescMethodServerStreaming,
  request: MessageInitShape<DescMessage>,
  options: CallOptions,
  scope?: AbortSignal,
) {
  const whole = new Limit(Infinity, options.signal, scope);
  const open = async (limit: Limit) => {
    const rest = wire.stream(method, request, { signal: whole.signal, token });
    return { first: await limit.wait(rest.next()), rest };
  };
  try {
    const { first, rest } = await retrier.call(options, open, scope);
    if (first.done) return;
    yield first.value;
    yield* rest;
  } finally {
    whole.end();
  }
}

/** The calls of a service that needs no player. They end when `scope` does. */
export function callsOf<Service extends DescService>(
  service: Service,
  channel: Channel,
  scope?: AbortSignal,
): Calls<Service> {
  const { retrier, wire, token } = channel;
  const calls = unaryCallsOf(service, (method) => (request, options = {}) => {
    const attempt = ({ signal }: Limit) => wire.unary(method, request, { signal, token });
    return retrier.call(options, attempt, scope);
  });
  const streams = service.methods
    .filter(({ methodKind }) => methodKind === "server_streaming")
    .map((method) => [
      method.localName,
      (request: MessageInitShape<DescMessage>, options: CallOptions = {}) =>
        stream(channel, method as DescMethodServerStreaming, request, options, scope),
    ]);
  return Object.assign(calls, Object.fromEntries(streams));
}
