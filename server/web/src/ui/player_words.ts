// The API's sentences are for programmers, so a player is told of a refusal by its reason.
import { StonecutterError } from "@stonecutter/client";
import { messageOf } from "./errors";

const noSuchRace = "No race has that code. Check it with whoever invited you.";
const badLinkCode = "That code is wrong, used or too old. Get a new one on your other device.";

/** For a field that is not valid or names nothing. */
const byField: Record<string, string> = {
  board: "There is no such board.",
  code: noSuchRace,
  displayName: "That name cannot be used. Choose another, of 1 to 32 characters.",
  gameName: "There is no such game.",
  id: "That level does not exist, or is still secret.",
  linkCode: badLinkCode,
  playlist: "There is no such playlist.",
  raceId: noSuchRace,
  runId: "That run has no replay. It may have been bettered since, or taken off the boards.",
};

const byReason: Record<string, string> = {
  ALREADY_IN_RACE: "You are in another race. Leave it first, from the Race page.",
  GAME_FAILED: "The game could not judge that, so it cost you nothing.",
  IDENTITY_REQUIRED: "This is for players with an account, which this page cannot sign in to.",
  LINK_CODE_INVALID: badLinkCode,
  MOVE_NOT_ALLOWED: "That move is no longer possible, so it was not counted.",
  NOT_HOST: "Only the host can start the race.",
  NOT_IN_RACE: "You are not in a race.",
  NOT_YET_PUBLIC: "This replay stays secret until its day, race or round has ended.",
  PLAYER_BANNED: "This player is banned, and cannot play.",
  RACE_CLOSED: "That race has started or ended, so it cannot be joined.",
  RACE_FULL: "That race is full.",
  STALE_TURN: "The game had moved on, so that move was not counted. It cost you nothing.",
  TOO_FEW_RACERS: "A race needs a rival. Share its link.",
  UNKNOWN_DEVICE: "This player has been deleted, or signed out from another device.",
};

export function playerWords(error: unknown): string {
  if (!(error instanceof StonecutterError)) return messageOf(error);
  return byReason[error.reason] ?? byField[error.field] ?? "Something went wrong. Try again.";
}
