// Judges the cases on standard input with stonecutter_c.wasm, and runs the manual's example.
// Usage: node check_module.mjs WASM EXAMPLE
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const module = new WebAssembly.Module(readFileSync(process.argv[2]));
assert.deepEqual(WebAssembly.Module.imports(module), []);
const c = new WebAssembly.Instance(module).exports;
c._initialize();

const [level, move, verdict] = [0, 1, 2].map(() => c.malloc(8192));
const words = (address) => new Int32Array(c.memory.buffer, address, 2048);
const polygonWords = 1 + 2 * 256;

const rows = readFileSync(0, "utf8").trim().split("\n");
for (const line of rows) {
  const row = line.split(" ").map(Number);
  const take = (count) => row.splice(0, count);
  const takeList = (wordsEach) => take(1 + row[0] * wordsEach);
  let found;
  if (take(1)[0] === 1) {
    words(level).set(takeList(5));
    words(move).set(take(3));
    assert.equal(c.stonecutter_birds_judge(level, move, take(1)[0], verdict, 0), 0);
    found = [...words(verdict).subarray(0, 5 + 2 * words(verdict)[4])];
  } else {
    words(level).set([...take(3), ...takeList(2)]);
    words(level).set(takeList(2), 3 + polygonWords);
    words(move).set([...take(2), ...takeList(4)]);
    assert.equal(c.stonecutter_shapes_judge(level, move, verdict, 0), 0);
    const out = words(verdict);
    found = [...out.subarray(0, 3), ...out.subarray(4, 5 + 2 * out[4])];
  }
  assert.deepEqual(found, row);
}
assert.ok(rows.length > 2000);

const { wins } = await import(process.argv[3]);
const birds = [800_000, 500_000].map((y) => ({ x: 150_000, y, speed: 0, left: 0, right: 0 }));
const upwards = (vy) => wins(readFileSync(process.argv[2]), birds, { releaseTick: 0, vx: 0, vy });
assert.deepEqual([await upwards(12_000), await upwards(1_000)], [true, false]);
console.log(`${rows.length} cases hold`);
