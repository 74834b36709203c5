import { ConnectError, createClient } from "@connectrpc/connect";
import { LeaderboardService } from "stonecutter/v1/leaderboard_service_pb";
import { LevelService } from "stonecutter/v1/level_service_pb";
import { PlayService } from "stonecutter/v1/play_service_pb";
import { type Player, PlayerService } from "stonecutter/v1/player_service_pb";
import { RaceService } from "stonecutter/v1/race_service_pb";
import { reasonOf } from "./errors";
import { Stored } from "./storage";
import { type Credentials, transportFor } from "./transport";

interface Session {
  token: string;
  player: Pick<Player, "id" | "displayName">;
}

function newSecret(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** This browser's player, who is made the first time that a call needs one. */
class Account implements Credentials {
  private readonly secret = new Stored<string>("secret");
  private readonly service = createClient(
    PlayerService,
    transportFor(new AbortController().signal),
  );
  private pending?: Promise<Session>;
  private current?: Session;
  /** Of this tab's player. Another tab may have stored a different one since. */
  private usedSecret?: string;

  async token(): Promise<string> {
    return (await this.session()).token;
  }

  discard(token: string): boolean {
    if (this.current?.token === token) this.pending = this.current = undefined;
    return true;
  }

  async player(): Promise<Session["player"]> {
    return (await this.session()).player;
  }

  /** Nothing for a visitor who has only looked around. */
  async knownPlayer(): Promise<Session["player"] | undefined> {
    return this.secret.get() ? this.player() : undefined;
  }

  async rename(displayName: string, scope: AbortSignal): Promise<void> {
    const { player } = await apiFor(scope).players.updatePlayer({ displayName });
    if (player) (await this.session()).player = player;
  }

  /** Becomes the player who made the code. The old secret is kept until that has worked. */
  async link(linkCode: string): Promise<void> {
    const deviceSecret = newSecret();
    await this.service.signIn({ deviceSecret, linkCode });
    this.forget();
    this.secret.set(deviceSecret);
  }

  forget(): void {
    this.secret.set(undefined);
    this.pending = this.current = this.usedSecret = undefined;
  }

  private session(): Promise<Session> {
    this.pending ??= this.signIn().catch((error) => {
      this.pending = undefined;
      throw error;
    });
    return this.pending;
  }

  private async signIn(): Promise<Session> {
    // A renewal must never bring a deleted player back as a new one, with the call sent as theirs.
    const existingOnly = this.usedSecret !== undefined;
    const deviceSecret = this.usedSecret ?? this.secret.get() ?? newSecret();
    if (!existingOnly) this.secret.set(deviceSecret);
    const { token, player = { id: "", displayName: "" } } = await this.service
      .signIn({ deviceSecret, existingOnly })
      .catch((error) => {
        if (reasonOf(error) !== "UNKNOWN_DEVICE") throw error;
        if (this.secret.get() === deviceSecret) this.secret.set(undefined);
        this.usedSecret = undefined;
        throw new ConnectError(
          "This player has been deleted, or signed out from another device.",
          error.code,
        );
      });
    this.usedSecret = deviceSecret;
    this.current = { token, player };
    return this.current;
  }
}

export const account = new Account();

/** The player's API, with calls that end when `scope` does. */
export function apiFor(scope: AbortSignal) {
  const open = transportFor(scope);
  const signedIn = transportFor(scope, account);
  return {
    boards: createClient(LeaderboardService, open),
    levels: createClient(LevelService, open),
    play: createClient(PlayService, signedIn),
    players: createClient(PlayerService, signedIn),
    races: createClient(RaceService, signedIn),
  };
}

export type Api = ReturnType<typeof apiFor>;
