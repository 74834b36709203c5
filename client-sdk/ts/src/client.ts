import type { IdentityToken, StoredPlayer } from "./accounts/account.js";
import { Authenticator, type SignedIn } from "./accounts/authenticator.js";
import { type Api, apiOf, asPlayer, type Parts } from "./api.js";
import type { Limit } from "./calls/limit.js";
import { Retrier } from "./calls/retry.js";
import type { CallOptions } from "./calls/service.js";
import { type ConnectionOptions, Wire } from "./calls/wire.js";
import { StonecutterError } from "./error.js";
import { Code } from "./messages.js";
import { type Delivery, Moves } from "./outbox/moves.js";
import { Outbox } from "./outbox/outbox.js";
import { JsonStore, type Store } from "./stores/store.js";

export interface ClientOptions extends ConnectionOptions {
  /** Keeps the player's secret, which is their account, and the outbox. One for each server. */
  store: Store;
  /** Is called for each sign-in and renewal of a player who has an identity. */
  identityToken?: IdentityToken;
  /** Is told the verdict on each move that outlasted its own call. */
  onDelivery?(delivery: Delivery): void;
}

/** One player's connection to a server. It begins as the store's last player, even offline. */
export class Client implements Api {
  readonly boards: Api["boards"];
  readonly levels: Api["levels"];
  readonly play: Api["play"];
  readonly players: Api["players"];
  readonly races: Api["races"];
  readonly #parts: Parts;

  constructor(options: ClientOptions) {
    if (!options.store) {
      const message = "a client needs a store: browserStore(), folderStore(path) or memoryStore()";
      throw new StonecutterError(Code.INVALID_ARGUMENT, message);
    }
    const channel = { wire: new Wire(options), retrier: new Retrier(options) };
    const store = new JsonStore(options.store);
    this.#parts = {
      channel,
      authenticator: new Authenticator(channel, store, options.identityToken),
      moves: new Moves(new Outbox(store), options.onDelivery),
    };
    const api = apiOf(this.#parts);
    this.boards = api.boards;
    this.levels = api.levels;
    this.play = api.play;
    this.players = api.players;
    this.races = api.races;
  }

  /** The same calls, which all end when `signal` aborts: those of one screen, say. */
  withSignal(signal: AbortSignal): Api {
    return apiOf(this.#parts, signal);
  }

  /** Whom calls are for, if anyone. It makes no player. */
  currentPlayer(options: CallOptions = {}): Promise<StoredPlayer | undefined> {
    return this.#use(options, async (it, limit) => (await it.find(limit))?.player);
  }

  /**
   * Signs in as the store's last player, or makes one, and only then is the name used. With a
   * `deviceSecret`, it signs in by that instead, and the secret replaces the stored one.
   */
  signIn(
    request: { displayName?: string; deviceSecret?: string } = {},
    options: CallOptions = {},
  ): Promise<SignedIn> {
    const { displayName, deviceSecret } = request;
    return this.#use(options, (it, limit) =>
      deviceSecret === undefined
        ? it.resume(displayName, limit)
        : it.withSecret({ deviceSecret, displayName }, limit),
    );
  }

  /** Becomes the player who made the code. If that works, the stored secret is replaced. */
  async signInWithLinkCode(linkCode: string, options: CallOptions = {}): Promise<SignedIn> {
    // The server would take this for no code, and make a new player.
    if (!linkCode)
      throw new StonecutterError(Code.INVALID_ARGUMENT, "linkCode: must not be empty", {
        field: "linkCode",
      });
    return this.#use(options, (it, limit) => it.withSecret({ linkCode }, limit));
  }

  /** Becomes the identity's player, who is made if there is none. A guest's secret stays stored. */
  signInWithIdentity(
    request: { displayName?: string } = {},
    options: CallOptions = {},
  ): Promise<SignedIn> {
    return this.#use(options, (it, limit) => it.withIdentity(request.displayName, limit));
  }

  /** Makes the present player the identity's. If that has another, the reason is IDENTITY_IN_USE. */
  linkIdentity(options: CallOptions = {}): Promise<StoredPlayer> {
    return this.#use(options, (it, limit) => it.linkIdentity(limit));
  }

  /** Makes this device forget its player. A guest with no other device is lost for good. */
  signOut(): Promise<void> {
    return this.#parts.authenticator.signOut();
  }

  /** Delivers this player's waiting moves. An error leaves the rest waiting. */
  flushOutbox(options: CallOptions = {}): Promise<Delivery[]> {
    return asPlayer(this.#parts, options, (caller) => this.#parts.moves.flush(caller));
  }

  #use<T>(options: CallOptions, work: (it: Authenticator, limit: Limit) => Promise<T>): Promise<T> {
    const { channel, authenticator } = this.#parts;
    return channel.retrier.within(options, (limit) => work(authenticator, limit));
  }
}
