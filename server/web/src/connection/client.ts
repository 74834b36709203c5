import { Client, type Delivery } from "@stonecutter/client";
import { playerWords } from "../ui/player_words";
import { toast } from "../ui/toast";
import { connection } from "./options";
import { playerStore, Stored } from "./storage";

function onDelivery({ reply, error }: Delivery): void {
  if (error) toast(playerWords(error), "bad");
  else toast(reply.outcome?.won ? "Your last move won." : "Your last move has been counted.");
}

const newClient = () =>
  new Client({ ...connection, attemptTimeoutMs: 30_000, store: playerStore, onDelivery });

export let client = newClient();

/** This browser's player, who is made the first time that a view needs one. */
export const signedIn = async () => (await client.signIn()).player;

/** The player's API, with calls that end when `scope` does. */
export const apiFor = (scope: AbortSignal) => client.withSignal(scope);

/** When another tab switches player or deletes theirs, this one follows, and `changed` is told. */
export function followOtherTabs(changed: (isGone: boolean) => void): void {
  const player = new Stored<{ id: string }>("player");
  const secret = new Stored<string>("secret");
  const check = async () => {
    const own = client;
    const known = await own.currentPlayer();
    const stored = player.get();
    // A secret with no player is a switch that is half made.
    if (own !== client || stored?.id === known?.id || (!stored && secret.get())) return;
    client = newClient();
    changed(!stored);
  };
  for (const each of [player, secret]) each.onChange(new AbortController().signal, check);
  // A page that the browser has kept for Back has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && check());
}
