import type { JsonStore } from "../stores/store.js";
import type { Credentials, StoredPlayer } from "./account.js";

interface Entry extends StoredPlayer {
  /** A guest's device has a secret, which is not that of an identity who signs in on it later. */
  by: "secret" | "identity" | "both";
}

const isEntry = (value: Partial<Entry> | undefined | null): value is Entry =>
  typeof value?.id === "string" && typeof value.displayName === "string";

/** A device's secret and its last player, as they are stored. Other tabs may change them. */
export class SavedAccount {
  constructor(private readonly store: JsonStore) {}

  async secret(): Promise<string | undefined> {
    const secret = await this.store.get("secret");
    return typeof secret === "string" && secret ? secret : undefined;
  }

  saveSecret(secret: string): Promise<void> {
    return this.store.set("secret", secret);
  }

  forgetSecret(): Promise<void> {
    return this.store.delete("secret");
  }

  async load(): Promise<{ player: StoredPlayer; credentials: Credentials } | undefined> {
    const entry = await this.entry();
    if (!entry) return undefined;
    const secret = entry.by === "identity" ? undefined : await this.secret();
    const identity = entry.by !== "secret";
    if (!secret && !identity) return undefined;
    return {
      player: { id: entry.id, displayName: entry.displayName },
      credentials: { secret, identity },
    };
  }

  async save({ id, displayName }: StoredPlayer, { secret, identity }: Credentials): Promise<void> {
    if (secret && secret !== (await this.secret())) {
      // A kill between these must not leave one player with another's secret.
      await this.store.delete("player");
      await this.saveSecret(secret);
    }
    const entry: Entry = {
      id,
      displayName,
      by: !identity ? "secret" : secret ? "both" : "identity",
    };
    await this.store.set("player", entry);
  }

  /** Does nothing if another player has been saved since. */
  async rename({ id, displayName }: StoredPlayer): Promise<void> {
    const entry = await this.entry();
    if (entry?.id === id && entry.displayName !== displayName)
      await this.store.set("player", { ...entry, displayName });
  }

  /** Leaves whatever is another player's. */
  async forget({ id }: StoredPlayer, { secret }: Credentials): Promise<void> {
    const entry = await this.entry();
    const reused = entry && entry.id !== id && entry.by !== "identity";
    if (secret && !reused && secret === (await this.secret())) await this.forgetSecret();
    if (entry?.id === id) await this.store.delete("player");
  }

  private async entry(): Promise<Entry | undefined> {
    const value = (await this.store.get("player")) as Partial<Entry> | undefined;
    return isEntry(value) ? value : undefined;
  }
}
