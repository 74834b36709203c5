import { Client, type Delivery } from "@stonecutter/client";
import { toast } from "../ui/dialog";
import { uncounted } from "../ui/errors";
import { connection } from "./options";
import { playerStore } from "./storage";

function onDelivery({ reply, error }: Delivery): void {
  if (error) toast(uncounted(error), "bad");
  else toast(reply.outcome?.won ? "Your last move won." : "Your last move has been counted.");
}

export const client = new Client({
  ...connection,
  attemptTimeoutMs: 15_000,
  store: playerStore,
  onDelivery,
});

/** This browser's player, who is made the first time that a view needs one. */
export const signedIn = async () => (await client.signIn()).player;

/** The player's API, with calls that end when `scope` does. */
export const apiFor = (scope: AbortSignal) => client.withSignal(scope);
