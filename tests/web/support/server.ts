import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import type { Shot } from "@stonecutter/client/birds";
import type { Cuts, Shapes } from "@stonecutter/client/shapes";

const program = "build/bin/stonecutter";

export interface Level {
  id?: string;
  birds?: { birds: object[] };
  shapes?: Shapes;
  custom?: { gameName: string; text: string };
  solution?: Move;
}

export interface Move {
  shot?: Shot;
  cuts?: Cuts;
  custom?: { text: string };
}

export interface Progress {
  turn: number;
  score: number;
  levelsBeaten: number;
  level: Level;
}

export function cli(words: string[], input = ""): string {
  return execFileSync(program, words, { input, encoding: "utf8", stdio: "pipe" });
}

export const solve = (level: Level): Move =>
  JSON.parse(cli(["level", "solve", "-"], JSON.stringify(level)));

export function easyLevels(game: string, count: number): Level[] {
  const flags = ["--game", game, "--count", `${count}`, "--seed", "5", "--max-difficulty", "120"];
  return cli(["level", "generate", ...flags])
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Birds that keep still, so that a shot wins whenever it is released. */
export const perchedBirds = (count: number): Level[] =>
  Array.from({ length: count }, (_, i) => ({
    birds: {
      birds: [
        { x: 560_000 + 9_000 * i, y: 300_000 },
        { x: 650_000 + 9_000 * i, y: 270_000 },
      ],
    },
  }));

/** The real program on a port of its own, holding just these levels, until the test ends. */
export const serve = (t: TestContext, levels: Level[], ...flags: string[]) =>
  serveWith({}, t, levels, ...flags);

/** The same, with these variables in its environment. */
export async function serveWith(
  variables: Record<string, string>,
  t: TestContext,
  levels: Level[],
  ...flags: string[]
) {
  const folder = mkdtempSync(join(tmpdir(), "stonecutter-web-"));
  const listen = ["--http", "127.0.0.1:0", "--grpc", "127.0.0.1:0", "--data-dir", folder];
  const quiet = ["--generator", "off", "--rate-limit", "off", "--log-level", "error"];
  const child = spawn(program, ["serve", ...listen, ...quiet, ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, ...variables },
  });
  const exit = once(child, "exit");
  t.after(async () => {
    child.kill("SIGKILL");
    await exit;
    rmSync(folder, { recursive: true });
  });
  const [ready] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  const url = /http:\S+/.exec(ready)?.[0];
  assert.ok(url, "the server did not start");
  const adminToken = readFileSync(join(folder, "admin.token"), "utf8").trim();

  const call = async (method: string, body: object, token = adminToken) => {
    const reply = await fetch(`${url}/stonecutter.v1.${method}`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    assert.ok(reply.ok, text);
    return JSON.parse(text);
  };
  const ids: string[] = [];
  if (levels.length > 0) {
    const { results } = await call("AdminService/ImportLevels", { levels });
    ids.push(...results.map((result: Level) => result.id));
  }
  return { url, adminToken, call, ids };
}

export type Server = Awaited<ReturnType<typeof serve>>;

/** A player who calls the API directly, to set a scene or to see what the page has done. */
export async function apiPlayer(server: Server, deviceSecret: string, displayName = "") {
  const { token, player } = await server.call(
    "PlayerService/SignIn",
    { deviceSecret, displayName },
    "",
  );
  const call = (method: string, body: object) => server.call(method, body, token);
  const progress = async (game: string, mode = "ENDLESS"): Promise<Progress> =>
    (await call("PlayService/GetCurrentLevel", { game: `GAME_${game}`, mode: `MODE_${mode}` }))
      .progress;
  const play = async (game: string, choose: (level: Level) => object) => {
    const { turn, level } = await progress(game);
    await call("PlayService/SubmitMove", { game: `GAME_${game}`, turn, move: choose(level) });
  };
  return { id: player.id as string, call, progress, play };
}
