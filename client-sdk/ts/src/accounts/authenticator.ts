import { Limit } from "../calls/limit.js";
import { Queue } from "../calls/queue.js";
import type { Channel } from "../calls/service.js";
import { hasReason, messageOf, StonecutterError } from "../error.js";
import { Code, type Player, PlayerService, type SignInRequest } from "../messages.js";
import { randomHex } from "../random.js";
import type { JsonStore } from "../stores/store.js";
import {
  Account,
  askProvider,
  type IdentityToken,
  noIdentity,
  type Renewal,
  type StoredPlayer,
} from "./account.js";
import { SavedAccount } from "./saved.js";

export interface SignedIn {
  player: StoredPlayer;
  /** This sign-in made the player. */
  created: boolean;
}

type Request = Partial<
  Pick<SignInRequest, "deviceSecret" | "displayName" | "linkCode" | "existingOnly">
>;

const newSecret = () => randomHex(24);
const briefly = (player?: Player) => ({
  id: player?.id ?? "",
  displayName: player?.displayName ?? "",
});

/** Who the client is. Only a sign-in ever makes a player. */
export class Authenticator {
  private readonly saved: SavedAccount;
  private readonly renewal: Renewal;
  private readonly changes = new Queue();
  private restoring?: Promise<void>;
  private current?: Account;
  /** After that only a sign-in will do, lest a call meant for them go out as another tab's player. */
  private hasLostPlayer = false;
  /** The last of the sign-ins under way, and whether any of them may change the player. */
  private ahead?: { done: Promise<unknown>; switches: boolean };
  private signIns = new AbortController();

  constructor(
    private readonly channel: Channel,
    store: JsonStore,
    identityToken?: IdentityToken,
  ) {
    this.saved = new SavedAccount(store);
    this.renewal = { wire: channel.wire, identityToken, onLost: (lost) => this.forget(lost) };
  }

  /** Whom a call that begins now is for. It needs no network if the device has had a player. */
  async find(limit: Limit): Promise<Account | undefined> {
    const { ahead } = this;
    await this.restore();
    if (ahead && (ahead.switches || !this.current)) {
      const refuse = (cause: unknown) => {
        const message = `the sign-in ahead of this call failed: ${messageOf(cause)}`;
        throw new StonecutterError(Code.UNAUTHENTICATED, message, { cause });
      };
      await limit.wait(ahead.done.catch(refuse));
    }
    if (this.current || this.hasLostPlayer) return this.current;
    return this.changes.run(() => this.recover(limit), limit);
  }

  async account(limit: Limit): Promise<Account> {
    const account = await this.find(limit);
    if (account) return account;
    throw new StonecutterError(Code.UNAUTHENTICATED, "nobody is signed in; call signIn first");
  }

  /** As the device's last player, or else as a new one. */
  resume(displayName: string | undefined, outer: Limit): Promise<SignedIn> {
    return this.change(false, outer, async (limit) => {
      // Another tab may have made one since this looked.
      const account = this.current ?? (await this.load());
      try {
        if (account) {
          await this.channel.retrier.retry(limit, () => account.usableToken(limit));
          await this.saved.rename(account.player);
          return { player: account.player, created: false };
        }
      } catch (error) {
        if (!account?.lost) throw error;
      }
      // Stored first, so that a lost reply does not lose the player whom it made.
      const deviceSecret = (await this.saved.secret()) ?? newSecret();
      await this.saved.saveSecret(deviceSecret);
      return this.enter({ deviceSecret, displayName }, limit);
    });
  }

  /** The old secret is kept until the new one has worked. */
  withSecret({ deviceSecret = newSecret(), ...rest }: Request, outer: Limit): Promise<SignedIn> {
    return this.change(true, outer, (limit) => this.enter({ deviceSecret, ...rest }, limit));
  }

  withIdentity(displayName: string | undefined, outer: Limit): Promise<SignedIn> {
    return this.change(true, outer, (limit) => this.enter({ displayName }, limit));
  }

  async linkIdentity(outer: Limit): Promise<StoredPlayer> {
    const account = await this.account(outer);
    const { wire, retrier } = this.channel;
    return this.change(false, outer, async (limit) => {
      const reply = await retrier.retry(limit, async () => {
        const request = { identityToken: await this.identityToken(limit) };
        return account.authorized(limit, (token) =>
          wire.unary(PlayerService.method.linkIdentity, request, {
            signal: limit.signal,
            token,
          }),
        );
      });
      // From now on the secret would renew it with a token that does not count as known.
      account.credentials = { ...account.credentials, identity: true };
      account.token = reply.token;
      if (account === this.current) await this.saved.save(account.player, account.credentials);
      return account.player;
    });
  }

  signOut(): Promise<void> {
    this.signIns.abort();
    this.signIns = new AbortController();
    return new Limit(Infinity).run((outer) =>
      this.change(true, outer, async () => {
        const account = this.current ?? (await this.load());
        await (account ? this.forget(account) : this.saved.forgetSecret());
      }),
    );
  }

  async rename(account: Account, player?: Player): Promise<void> {
    account.player = briefly(player);
    await this.saved.rename(account.player);
  }

  async forget(account: Account): Promise<void> {
    this.hasLostPlayer = true;
    if (this.current?.player.id === account.player.id) this.current = undefined;
    await this.saved.forget(account.player, account.credentials);
  }

  private change<T>(
    switches: boolean,
    outer: Limit,
    job: (limit: Limit) => Promise<T>,
  ): Promise<T> {
    const done = new Limit(Infinity, outer, this.signIns.signal).run((limit) =>
      this.changes.run(() => this.restore().then(() => job(limit)), limit),
    );
    const ahead = { done, switches: switches || (this.ahead?.switches ?? false) };
    this.ahead = ahead;
    return done.finally(() => {
      if (this.ahead === ahead) this.ahead = undefined;
    });
  }

  private restore(): Promise<void> {
    this.restoring ??= this.load().then(
      () => {},
      (error) => {
        this.restoring = undefined;
        throw error;
      },
    );
    return this.restoring;
  }

  private async load(): Promise<Account | undefined> {
    const saved = await this.saved.load();
    this.current = saved && new Account(this.renewal, saved.player, saved.credentials);
    return this.current;
  }

  /** A store may have a secret and no player: release 1.0.0 kept none, and a reply can be lost. */
  private async recover(limit: Limit): Promise<Account | undefined> {
    if (this.current ?? (await this.load())) return this.current;
    const deviceSecret = await this.saved.secret();
    try {
      if (deviceSecret) await this.enter({ deviceSecret, existingOnly: true }, limit);
    } catch (error) {
      if (!hasReason(error, "UNKNOWN_DEVICE")) throw error;
    }
    return this.current;
  }

  private async identityToken({ signal }: Limit): Promise<string> {
    const token = await askProvider(this.renewal, signal);
    if (!token) throw noIdentity();
    return token;
  }

  /** Signs in by the request's secret, or by the identity if it has none. */
  private async enter(request: Request, limit: Limit): Promise<SignedIn> {
    const { wire, retrier } = this.channel;
    const identity = request.deviceSecret === undefined;
    const reply = await retrier.retry(limit, async () => {
      const identityToken = identity ? await this.identityToken(limit) : undefined;
      return wire.unary(PlayerService.method.signIn, { ...request, identityToken }, limit);
    });
    const player = briefly(reply.player);
    const same = this.current?.player.id === player.id ? this.current : undefined;
    const credentials = { secret: request.deviceSecret ?? same?.credentials.secret, identity };
    await this.saved.save(player, credentials);
    // The same player's calls that are under way get the new token too.
    this.current = Object.assign(same ?? new Account(this.renewal, player, credentials), {
      player,
      credentials,
      token: reply.token,
    });
    return { player, created: reply.created };
  }
}
