import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { type Level, serveWith } from "./server";

/** A server whose clock runs on from `start`, and from any later time that it is set to. */
export async function serveAt(t: TestContext, start: string, levels: Level[]) {
  const folder = mkdtempSync(join(tmpdir(), "stonecutter-clock-"));
  const file = join(folder, "offset");
  const setTime = (time: string) => {
    const seconds = Math.round((Date.parse(time) - Date.now()) / 1000);
    writeFileSync(`${file}.new`, `${seconds < 0 ? "" : "+"}${seconds}\n`);
    renameSync(`${file}.new`, file);
  };
  setTime(start);
  const installed = execFileSync("dpkg", ["-L", "libfaketime"], { encoding: "utf8" });
  const library = /.*libfaketimeMT\.so.*/.exec(installed)?.[0];
  assert.ok(library);
  const variables = {
    LD_PRELOAD: library,
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_NO_CACHE: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
    FAKETIME_FORCE_MONOTONIC_FIX: "0",
  };
  const server = await serveWith(variables, t, levels);
  t.after(() => rmSync(folder, { recursive: true }));
  return { ...server, setTime };
}
