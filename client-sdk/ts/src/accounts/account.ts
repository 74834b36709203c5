import { Limit } from "../calls/limit.js";
import type { Wire } from "../calls/wire.js";
import { hasCode, hasReason, messageOf, StonecutterError } from "../error.js";
import { Code, PlayerService } from "../messages.js";

/** What a device remembers of its player. */
export interface StoredPlayer {
  readonly id: string;
  readonly displayName: string;
}

/** Gives a fresh JWT from the studio's identity provider, or nothing if nobody is signed in there. */
export type IdentityToken = () => string | undefined | Promise<string | undefined>;

/** The ways in which a device can sign in as its player. */
export interface Credentials {
  secret?: string;
  identity: boolean;
}

export interface Renewal {
  wire: Wire;
  identityToken?: IdentityToken;
  /** The account's secret is no longer its player's. */
  onLost(account: Account): Promise<void>;
}

export function noIdentity(): StonecutterError {
  const message = "this needs a token from the client's identityToken option, and it gave none";
  return new StonecutterError(Code.UNAUTHENTICATED, message);
}

/** A provider that fails or is silent is taken to be out of reach, so it is asked again. */
export function askProvider({ wire, identityToken }: Renewal, signal?: AbortSignal) {
  const ask = async () => {
    try {
      return await identityToken?.();
    } catch (cause) {
      const message = `the identity provider gave no token: ${messageOf(cause)}`;
      throw new StonecutterError(Code.UNAVAILABLE, message, { cause });
    }
  };
  return new Limit(wire.attemptTimeout, signal).run((limit) => limit.wait(ask()));
}

/** One player and their token. A call keeps to the account that it began with. */
export class Account {
  private renewing?: Promise<string>;
  /** Set once the secret is no longer this player's. */
  lost?: StonecutterError;

  constructor(
    private readonly renewal: Renewal,
    public player: StoredPlayer,
    public credentials: Credentials,
    public token?: string,
  ) {}

  /** One attempt at a call, and another with a new token if the server refuses the first's. */
  async authorized<T>(limit: Limit, send: (token: string) => Promise<T>): Promise<T> {
    const token = await this.usableToken(limit);
    try {
      return await send(token);
    } catch (error) {
      // IDENTITY_INVALID is about a token in the request, and not the caller's own.
      if (!hasCode(error, Code.UNAUTHENTICATED) || error.reason === "IDENTITY_INVALID") throw error;
      if (this.token === token) this.token = undefined;
      return send(await this.usableToken(limit));
    }
  }

  async usableToken(limit: Limit): Promise<string> {
    if (this.lost) throw this.lost;
    if (this.token) return this.token;
    // Calls share one renewal, so it heeds the signal of none.
    this.renewing ??= this.renew().finally(() => {
      this.renewing = undefined;
    });
    return limit.wait(this.renewing);
  }

  private async renew(): Promise<string> {
    const { secret, identity } = this.credentials;
    const identityToken = identity ? await askProvider(this.renewal) : undefined;
    if (!identityToken && !secret) throw noIdentity();
    // A renewal must never bring a deleted player back as a new one, with the call sent as theirs.
    const request = {
      existingOnly: true,
      ...(identityToken ? { identityToken } : { deviceSecret: secret }),
    };
    const reply = await this.renewal.wire
      .unary(PlayerService.method.signIn, request, {})
      .catch((error) => {
        if (!hasReason(error, "UNKNOWN_DEVICE")) throw error;
      });
    if (reply?.player?.id === this.player.id) {
      this.player = { id: reply.player.id, displayName: reply.player.displayName };
      this.token = reply.token;
      return reply.token;
    }
    const message = identityToken
      ? "this player has been deleted, or the identity is another's"
      : "this player has been deleted, or signed out from another device";
    const gone = new StonecutterError(Code.NOT_FOUND, message, { reason: "UNKNOWN_DEVICE" });
    // The provider may yet give this player's token again.
    if (!identity) {
      this.lost = gone;
      await this.renewal.onLost(this);
    }
    throw gone;
  }
}
