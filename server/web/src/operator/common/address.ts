import { Code } from "@stonecutter/client/messages";
import { codeOf, NotFound } from "../../ui/errors";

/** The address of a view. Its parts may hold any text, and the view is given them as they were. */
export const addressOf = (...parts: string[]) =>
  `#/${parts.map(encodeURIComponent).join("/").replace(/\/+$/, "")}`;

export function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw new NotFound("check the link.");
  }
}

/** The choice that a part of the address names, or the first if the part is left out. */
export function chosen<T>(choices: Record<string, T>, part = ""): [key: string, choice: T] {
  const found = Object.entries(choices).find(([key]) => !part || key === part);
  if (!found) throw new NotFound("check the link.");
  return found;
}

/** For `catch`, where the address gave an id or a name that the server does not know. */
export const orNotFound = (text: string) => (error: unknown) => {
  throw codeOf(error) === Code.NOT_FOUND ? new NotFound(text) : error;
};
