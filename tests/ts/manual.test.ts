// Runs the samples of the package's README and of docs/typescript.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { memoryStore } from "@stonecutter/client";
import { MoveSchema } from "@stonecutter/client/messages";
import { tempFolder } from "../web/support/folder";
import { serve } from "../web/support/server";
import { identityProvider } from "./support/identity";
import { birds, gridlockLevels, miss, scene, studio, withGridlock } from "./support/scene";

const sample = (number: number) => import(join(studio, `samples/typescript-${number}.js`));

test("the package has its README and licence, and no sample is left out here", () => {
  const files = readdirSync(join(studio, "node_modules/@stonecutter/client"));
  assert.deepEqual(files.sort(), ["LICENSE", "README.md", "dist", "package.json"]);
  assert.equal(
    readdirSync(join(studio, "samples")).filter((name) => name.endsWith(".ts")).length,
    6,
  );
});

test("the first samples win a level, and leave nothing to keep Node running", async (t) => {
  const { url } = await serve(t, gridlockLevels(2), ...withGridlock);
  const printed = execFileSync(process.execPath, [join(studio, "samples/README-1.js")], {
    cwd: tempFolder(t),
    env: { SERVER: url },
    encoding: "utf8",
    // A deadline's timer would last longer.
    timeout: 14_000,
  });
  assert.equal(printed, "Won 50 points\n");
  const { playOnce } = await sample(1);
  assert.equal((await playOnce(url, () => "C-1 B+2 A+4")).won, true);
});

test("the sample of logging in gives one player on two devices", async (t) => {
  const provider = identityProvider(t);
  const { server, newPlayer } = await scene(t, undefined, ...provider.flags);
  const { logIn } = await sample(2);
  const { store, player } = await newPlayer();
  for (const device of [store, memoryStore()]) {
    const client = await logIn(server.url, device, async () => provider.tokenOf("one"));
    assert.deepEqual(await client.currentPlayer(), player);
  }
});

test("the sample of a playlist begins runs while any is left", async (t) => {
  const { server, newPlayer } = await scene(t);
  const playlist = { ...birds, name: "cup", fixed: { levelIds: server.ids }, runs: 2 };
  await server.call("AdminService/CreatePlaylist", { playlist });
  const { client } = await newPlayer();
  const { enter } = await sample(4);
  const move = { kind: { case: "resign" as const, value: {} } };
  for (const left of [1, 0]) {
    const { turn, runsLeft } = await enter(client, "birds", "cup");
    assert.equal(runsLeft, left);
    await client.play.submitMove({ ...birds, playlist: "cup", turn, move });
  }
  assert.equal(await enter(client, "birds", "cup"), undefined);
});

test("the samples of a race and of prediction", async (t) => {
  const { client, player } = await (await scene(t)).newPlayer();
  const { race } = await client.races.createRace(birds);
  await client.races.leaveRace({});
  const lines: string[] = [];
  await (await sample(3)).commentOn(client, race?.code, (line: string) => lines.push(line));
  assert.deepEqual(lines, [`${player.displayName} joined`, "It is over"]);

  const { progress } = await client.play.getCurrentLevel(birds);
  assert.equal((await sample(5)).wins(progress, create(MoveSchema, miss(1).move)), false);
});
