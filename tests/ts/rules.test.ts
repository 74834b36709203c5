import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { create, fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { customMove } from "@stonecutter/client";
import { traceShot } from "@stonecutter/client/birds";
import {
  Code,
  type Level,
  LevelSchema,
  Mode,
  type Move,
  MoveSchema,
  OutcomeSchema,
} from "@stonecutter/client/messages";
import { judge, loadRules, RulesError, RunState } from "@stonecutter/client/rules";
import { listen } from "../web/support/proxy";
import { easyLevels, perchedBirds, solve } from "../web/support/server";
import { miss, scene } from "./support/scene";

const perched = fromJson(LevelSchema, perchedBirds(1)[0] as JsonValue);
const intoTheGround = create(MoveSchema, miss(1).move);
const solutionOf = (level: Level) =>
  fromJson(MoveSchema, solve(toJson(LevelSchema, level) as object) as JsonValue);

/** A try near this one, which may win or not. */
function nudged(move: Move, by: number): Move {
  const copy = structuredClone(move);
  if (copy.kind.case === "shot") copy.kind.value.vx -= by;
  for (const { a } of copy.kind.case === "cuts" ? copy.kind.value.lines : []) if (a) a.x += 8 * by;
  return copy;
}

test("the rules say when they are not loaded, or cannot be", async (t) => {
  assert.throws(() => judge(perched, intoTheGround), /loadRules/);
  await assert.rejects(loadRules(new Uint8Array(8)), /the rules did not load/);
  await assert.rejects(loadRules("file:///nowhere/rules.wasm"), /nowhere.*404/);
  const wasm = readFileSync(
    createRequire(import.meta.url).resolve("@stonecutter/client/rules.wasm"),
  );
  const statuses = [502, 200];
  await loadRules(
    await listen(t, (_, reply) => reply.writeHead(statuses.shift() ?? 404).end(wasm)),
  );
  assert.equal(judge(perched, intoTheGround).won, false);
});

for (const gameName of ["birds", "shapes"]) {
  test(`prediction agrees with the server on ${gameName}, try for try and in points`, async (t) => {
    await loadRules();
    const { newClient } = await scene(t, easyLevels(gameName, 3));
    const client = newClient();
    await client.signIn();
    const run = RunState.begin(Mode.ENDLESS, 5);
    const verdicts = new Set<boolean>();
    for (let beaten = 0; beaten < 3; ++beaten) {
      const { level, turn, assist } =
        (await client.play.getCurrentLevel({ gameName })).progress ?? {};
      assert.ok(level);
      const move = solutionOf(level);
      for (let by = 0; by < 2_000; by = 2 * by + 5) {
        const near = nudged(move, by);
        const { outcome } = await client.levels.checkMove({
          level: { id: level.id },
          move: near,
          assist,
        });
        assert.ok(outcome);
        assert.deepEqual(
          toJson(OutcomeSchema, judge(level, near, { assist })),
          toJson(OutcomeSchema, outcome),
        );
        verdicts.add(outcome.won);
      }
      const { outcome } = await client.play.submitMove({ gameName, turn, move });
      assert.ok(run && outcome?.points);
      assert.deepEqual(
        toJson(OutcomeSchema, run.play(level, move)),
        toJson(OutcomeSchema, outcome),
      );
    }
    assert.equal(verdicts.size, 2);
  });
}

test("the rules say that they cannot step a playlist's run", async () => {
  await loadRules();
  assert.throws(() => RunState.begin(Mode.PLAYLIST, 5), {
    name: "RulesError",
    field: "mode",
    message: /only endless, daily and race runs, not a playlist's/,
  });
});

test("the rules refuse what the server would", async () => {
  await loadRules();
  const refusal = { code: Code.INVALID_ARGUMENT, reason: "INVALID_FIELD" };
  assert.throws(() => judge(perched, create(MoveSchema, miss(1, 99_999).move)), RulesError);
  assert.throws(() => judge(perched, create(MoveSchema, miss(1, 0.5).move)), refusal);
  assert.throws(() => judge(perched, customMove("A+4")), { ...refusal, field: "move" });
  assert.throws(() => judge(create(LevelSchema), intoTheGround), { ...refusal, field: "level" });
  assert.ok(perched.puzzle.case === "birds");
  const shot = { releaseTick: 0, vx: 8_000, vy: 9_000 };
  assert.deepEqual(
    traceShot(perched.puzzle.value.birds, shot, 1e9),
    traceShot(perched.puzzle.value.birds, shot),
  );
});
