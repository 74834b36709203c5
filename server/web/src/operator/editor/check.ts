import type { Level, LevelStats } from "@stonecutter/client/messages";
import { ifFound } from "../../connection/lookups";
import { messageOf, reasonOf } from "../../ui/errors";
import { scopeWithin, sleep } from "../../ui/scope";
import { capitalised } from "../../ui/words";
import type { Admin } from "../access";

// Edits closer together than this are one question for the server.
const settleMilliseconds = 400;
const timeoutMs = 15_000;

export type Finding =
  | { kind: "checking" | "noWin" }
  | { kind: "invalid" | "unchecked"; problem: string }
  /** `dealt` is as players would get it. `stored` says what it is used for, if it is published. */
  | { kind: "valid"; dealt: Level; stored?: LevelStats };

/** The server names the level's place in a request, which here holds only one. */
export const problemOf = (error: unknown) =>
  capitalised(messageOf(error).replace(/^Levels\[0\][:.] ?/, ""));

/** What the server makes of one level. It asks by itself, unless it is cancelled first. */
export class Check {
  finding: Finding = { kind: "checking" };
  /** Rejects if the check is cancelled. */
  readonly finished: Promise<void>;
  private readonly scope: AbortController;

  constructor(
    private readonly admin: Admin,
    readonly level: Level,
    parent: AbortSignal,
    found: () => void,
  ) {
    this.scope = scopeWithin(parent);
    const { signal } = this.scope;
    this.finished = sleep(settleMilliseconds, signal).then(async () => {
      this.finding = await this.ask().catch(findingOf);
      signal.throwIfAborted();
      found();
    });
  }

  cancel(): void {
    this.scope.abort();
  }

  private async ask(): Promise<Finding> {
    const options = { signal: this.scope.signal, timeoutMs };
    const [dealt] = (await this.admin.rateLevels({ levels: [this.level] }, options)).levels;
    if (!dealt) throw new Error("the server's reply has no level");
    const known = await ifFound(this.admin.getLevel({ id: dealt.id }, options));
    return { kind: "valid", dealt, stored: known?.stats };
  }
}

function findingOf(error: unknown): Finding {
  const problem = problemOf(error);
  if (reasonOf(error) !== "UNFIT_LEVEL") return { kind: "unchecked", problem };
  return problem.startsWith("No win") ? { kind: "noWin" } : { kind: "invalid", problem };
}
