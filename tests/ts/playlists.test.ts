import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import type { Delivery } from "@stonecutter/client";
import { adminApi } from "@stonecutter/client/admin";
import {
  Game,
  LevelSchema,
  Mode,
  MoveSchema,
  Phase,
  PlaylistState,
} from "@stonecutter/client/messages";
import { judge, loadRules } from "@stonecutter/client/rules";
import { loseReply } from "../web/support/proxy";
import { solve } from "../web/support/server";
import { abandon, waiting } from "./support/outbox";
import { birds, miss, scene, turnOf } from "./support/scene";

const cup = { ...birds, playlist: "cup" };
const tour = { ...birds, playlist: "tour" };
const restart = { kind: { case: "restart" as const, value: {} } };

/** A server with two playlists of the same two levels. */
async function playlistScene(t: TestContext) {
  const made = await scene(t);
  const admin = adminApi({ baseUrl: made.server.url, token: made.server.adminToken });
  const levelIds = made.server.ids.slice(0, 2);
  const list = { ...birds, levels: { case: "fixed" as const, value: { levelIds } } };
  for (const name of ["cup", "tour"]) await admin.createPlaylist({ playlist: { ...list, name } });
  return { ...made, admin, list, levelIds };
}

test("a playlist is played to its end, restarted through a lost reply, and listed", async (t) => {
  await loadRules();
  const { proxy, newPlayer, levelIds } = await playlistScene(t);
  const { client } = await newPlayer();
  let { progress } = await client.play.getCurrentLevel(cup);
  for (const id of levelIds) {
    assert.ok(progress?.level);
    const { level, turn, phase, assist } = progress;
    assert.deepEqual([phase, level.id], [Phase.PLAYING, id]);
    const move = fromJson(MoveSchema, solve(toJson(LevelSchema, level) as object) as JsonValue);
    const reply = await client.play.submitMove({ ...cup, turn, move });
    assert.deepEqual([judge(level, move, { assist }).won, reply.outcome?.won], [true, true]);
    progress = reply.progress;
  }
  assert.ok(progress);
  const { turn, runId, score } = progress;
  assert.deepEqual([progress.phase, progress.canRestart], [Phase.FINISHED, true]);

  proxy.plan("SubmitMove", loseReply);
  const again = await client.play.submitMove({ ...cup, mode: Mode.PLAYLIST, turn, move: restart });
  assert.deepEqual(
    [again.replayed, again.progress?.phase, again.progress?.level?.id, again.progress?.score],
    [true, Phase.PLAYING, levelIds[0], 0],
  );

  const run = (await client.play.listRuns(cup)).runs.find(({ id }) => id === runId);
  assert.deepEqual([run?.mode, run?.playlist, run?.score], [Mode.PLAYLIST, "cup", score]);
  const { moves } = await client.play.listMoves({ ...cup, runId });
  assert.deepEqual(moves.map(({ levelId }) => levelId).reverse(), levelIds);
  assert.deepEqual((await client.play.listRuns(tour)).runs, []);
  assert.equal(await turnOf(client), 1);
});

test("a waiting move is delivered for its own playlist, however that is named", async (t) => {
  const { newPlayer } = await playlistScene(t);
  const { client, store } = await newPlayer();
  const turnIn = async (asked: Parameters<typeof client.play.getCurrentLevel>[0]) =>
    (await client.play.getCurrentLevel(asked)).progress?.turn;
  await turnIn(cup);
  const spelledOut = { game: Game.BIRDS, gameName: "", mode: Mode.PLAYLIST, playlist: "cup" };
  for (const [turn, sent, asked] of [
    [1, cup, spelledOut],
    [2, spelledOut, cup],
  ] as const) {
    await abandon(client, { ...miss(turn), ...sent });
    const others = [birds, tour, { ...tour, mode: Mode.PLAYLIST }];
    assert.deepEqual(await Promise.all(others.map(turnIn)), [1, 1, 1]);
    assert.equal(await waiting(store), 1);
    assert.equal(await turnIn(asked), turn + 1);
  }
});

test("a move that no playlist will take leaves the outbox", async (t) => {
  const { admin, newPlayer } = await playlistScene(t);
  const told: Delivery[] = [];
  const { client, store } = await newPlayer({ onDelivery: (delivery) => told.push(delivery) });
  await assert.rejects(client.play.submitMove({ ...miss(1), playlist: "unheard-of" }), {
    reason: "NOT_FOUND",
    field: "playlist",
  });
  await assert.rejects(client.play.submitMove({ ...miss(1), ...cup, mode: Mode.DAILY }), {
    reason: "INVALID_FIELD",
  });
  assert.equal(await waiting(store), 0);

  await client.play.getCurrentLevel(cup);
  await abandon(client, { ...miss(1), ...cup });
  await admin.closePlaylist({ name: "cup" });
  assert.equal((await client.play.getCurrentLevel(cup)).progress?.phase, Phase.FINISHED);
  assert.deepEqual(
    told.map(({ request, error }) => [request.playlist, error?.reason]),
    [["cup", "MOVE_NOT_ALLOWED"]],
  );
  assert.equal(await waiting(store), 0);
});

test("an operator prepares a playlist, which is listed and waits for its start", async (t) => {
  const { server, admin, list, levelIds, newClient } = await playlistScene(t);
  const startTime = timestampFromMs((Math.floor(Date.now() / 1000) + 86_400) * 1000);
  const playlist = { ...list, name: "later", startTime, timeZone: "Asia/Tokyo" };
  const named = { name: "later" };
  assert.equal((await admin.createPlaylist({ playlist })).created, true);
  const { changed } = await admin.updatePlaylist({ playlist: { ...playlist, title: "Tomorrow" } });
  assert.equal(changed, true);
  await admin.replacePlaylistLevel({ ...named, levelId: levelIds[1], newLevelId: server.ids[2] });
  const expected = [levelIds[0], server.ids[2]];
  const { levels } = await admin.previewPlaylist(named);
  assert.deepEqual(
    levels.map(({ id }) => id),
    expected,
  );
  const stored = (await admin.getPlaylist(named)).playlist?.levels;
  assert.deepEqual(stored?.case === "fixed" && stored.value.levelIds, expected);

  const client = newClient();
  const { playlists } = await client.levels.listPlaylists(birds);
  assert.deepEqual(
    playlists.map(({ title, state, levelCount }) => [title, state, levelCount]),
    [
      ["cup", PlaylistState.OPEN, 2],
      ["tour", PlaylistState.OPEN, 2],
      ["Tomorrow", PlaylistState.UPCOMING, 2],
    ],
  );
  await client.signIn();
  const { progress } = await client.play.getCurrentLevel({ ...birds, playlist: "later" });
  assert.deepEqual(
    [progress?.phase, progress?.level, progress?.startTime],
    [Phase.WAITING, undefined, startTime],
  );
});
