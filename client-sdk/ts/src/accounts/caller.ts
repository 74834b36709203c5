import type {
  DescMessage,
  DescMethodUnary,
  MessageInitShape,
  MessageShape,
} from "@bufbuild/protobuf";
import type { Limit } from "../calls/limit.js";
import type { Channel } from "../calls/service.js";
import type { Account } from "./account.js";

/** Makes calls as one player, within one limit. */
export class Caller {
  constructor(
    readonly channel: Channel,
    readonly account: Account,
    readonly limit: Limit,
  ) {}

  call<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    request: MessageInitShape<I>,
  ): Promise<MessageShape<O>> {
    const { channel, account, limit } = this;
    const send = (token: string) =>
      channel.wire.unary(method, request, { signal: limit.signal, token });
    return channel.retrier.retry(limit, () => account.authorized(limit, send));
  }
}

/** For work that outlasts any one deadline: a watch or a search. It keeps to one player. */
export class LongCaller {
  constructor(
    readonly channel: Channel,
    readonly account: Account,
    /** It has no deadline, only the caller's signals. */
    readonly limit: Limit,
    private readonly timeoutMs: number | undefined,
  ) {}

  /** Each call has a deadline of its own. */
  call<I extends DescMessage, O extends DescMessage>(
    method: DescMethodUnary<I, O>,
    request: MessageInitShape<I>,
  ): Promise<MessageShape<O>> {
    const { channel, account, timeoutMs } = this;
    return channel.retrier.within({ timeoutMs, signal: this.limit.signal }, (limit) =>
      new Caller(channel, account, limit).call(method, request),
    );
  }
}
