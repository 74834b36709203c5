import { StonecutterError } from "@stonecutter/client";
import { Code } from "@stonecutter/client/messages";
import { capitalised } from "./words";

/** The address names nothing that there is. */
export class NotFound extends Error {}

/** The server's stable name for a refusal, such as STALE_TURN. Empty for any other error. */
export const reasonOf = (error: unknown) => (error instanceof StonecutterError ? error.reason : "");

/** For an error in opening a view, whose calls hold nothing that can be wrong but its address. */
export const namesNothing = (error: unknown) =>
  error instanceof NotFound || ["NOT_FOUND", "INVALID_FIELD"].includes(reasonOf(error));

export const codeOf = (error: unknown) =>
  error instanceof StonecutterError ? error.code : undefined;

/** What is left of the work of a view that has closed. */
export const isCancellation = (error: unknown) =>
  codeOf(error) === Code.CANCELED || (error instanceof Error && error.name === "AbortError");

export const messageOf = (error: unknown) =>
  capitalised(error instanceof Error ? error.message : `${error}`);
