// Scenes and steps for the tests of the operators' page.
import type { Page } from "playwright-core";
import { apiPlayer, type Level, type Server, solve } from "./server";

export const hostileName = `<img src=x onerror=alert(1)>&"'`;

export const follow = (page: Page, name: string | RegExp) =>
  page.getByRole("link", { name, exact: true }).first().click();

export const seeHeading = (page: Page, name: string | RegExp) =>
  page.getByRole("heading", { name }).first().waitFor();

/** Fills in the open dialog and says yes to it. Gives what it said. */
export async function confirm(page: Page, verb: string, fields: Record<string, string> = {}) {
  const dialog = page.getByRole("dialog");
  const text = await dialog.innerText();
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await dialog.getByRole("button", { name: verb }).click();
  return text;
}

const solutions = new Map<string | undefined, object>();

/** As `solve`, which starts a process, but once for each level. */
export function win(level: Level) {
  if (!solutions.has(level.id)) solutions.set(level.id, solve(level));
  return solutions.get(level.id) as ReturnType<typeof solve>;
}

export async function namedPlayer(server: Server, name: string) {
  const player = await apiPlayer(server, `the secret of the player ${name}`, name);
  /** Makes each move in turn, in the endless run or a playlist of birds. */
  const moves = async (playlist: string, ...choices: ((level: Level) => object)[]) => {
    const asked = { gameName: "birds", playlist };
    for (const choose of choices) {
      const { turn, level } = (await player.call("PlayService/GetCurrentLevel", asked)).progress;
      await player.call("PlayService/SubmitMove", { ...asked, turn, move: choose(level) });
    }
  };
  return { ...player, moves };
}

export const miss = () => ({ shot: { vy: -9_000 } });
export const resign = () => ({ resign: {} });
/** A stone that is thrown a minute in cannot have been waited for, so its run is flagged. */
export const lateWin = (level: Level) => ({ shot: { ...win(level).shot, releaseTick: 7_000 } });

export async function flaggedPlayer(server: Server, name: string) {
  const player = await namedPlayer(server, name);
  await player.moves("", lateWin, lateWin);
  return player;
}

export const createPlaylist = (server: Server, playlist: object) =>
  server.call("AdminService/CreatePlaylist", { playlist: { gameName: "birds", ...playlist } });

/** What operators have done, oldest first, as "actor Action: reason". */
export async function auditLog(server: Server, actions: RegExp): Promise<string[]> {
  const { events } = await server.call("AdminService/ListAuditEvents", { pageSize: 200 });
  return (events as Record<string, string>[])
    .filter(({ action = "" }) => actions.test(action))
    .map(({ actor, action, reason }) => `${actor} ${action}${reason ? `: ${reason}` : ""}`)
    .reverse();
}
