// The admin token of this tab, and the calls that are made with it.
import { type Api, browserStore, Client, memoryStore } from "@stonecutter/client";
import { type AdminApi, adminApi } from "@stonecutter/client/admin";
import { AdminRole, Code } from "@stonecutter/client/messages";
import { connection } from "../connection/options";
import { Stored } from "../connection/storage";
import { codeOf } from "../ui/errors";
import { refresh, type View } from "../ui/shell";

type Calls = Omit<AdminApi, "backup">;

/** Whoever is signed in, for one view. Their calls end with it. */
export interface Admin extends Calls {
  readonly name: string;
  /** Otherwise the token is for support. */
  readonly isFull: boolean;
  readonly scope: AbortSignal;
  /** The methods that need no token. */
  readonly open: Pick<Api, "boards" | "levels">;
  /** Calls that outlast the view, for a change whose outcome must be told. */
  readonly lasting: Calls;
}

export type AdminView = (admin: Admin, ...rest: Parameters<View>) => ReturnType<View>;

// It goes when the tab is closed.
export const storedToken = new Stored<string>("adminToken", browserStore("sessionStorage"));

/** It is also the longest that the client waits for one reply, after which it would ask again. */
export const longestChangeMs = 120_000;
const anyone = new Client({ ...connection, store: memoryStore() });

const isRefusedToken = (error: unknown) => codeOf(error) === Code.UNAUTHENTICATED;

/** A call that finds the token revoked leads back to the sign-in. */
function watched({ backup, ...calls }: AdminApi): Calls {
  const watch =
    (call: (...given: never[]) => Promise<unknown>) =>
    (...given: never[]) =>
      call(...given).catch((error) => {
        if (!isRefusedToken(error)) throw error;
        refresh();
        throw new DOMException("the token has been revoked", "AbortError");
      });
  const entries = Object.entries(calls).map(([name, call]) => [name, watch(call)]);
  return Object.fromEntries(entries);
}

/** Nothing if the server does not accept the token. */
export async function adminWith(token: string, scope: AbortSignal): Promise<Admin | undefined> {
  // A header cannot carry other characters.
  if (!/^[ -~]+$/.test(token)) return undefined;
  const calls = adminApi({ ...connection, token, signal: scope });
  const reply = await calls.getAdminToken({}).catch((error) => {
    if (!isRefusedToken(error) && codeOf(error) !== Code.PERMISSION_DENIED) throw error;
  });
  if (!reply?.adminToken) return undefined;
  return {
    ...watched(calls),
    name: reply.adminToken.name,
    isFull: reply.adminToken.role === AdminRole.FULL,
    scope,
    open: anyone.withSignal(scope),
    lasting: watched(adminApi({ ...connection, token, timeoutMs: longestChangeMs })),
  };
}
