// The Web Worker that searches. The page ends it once it has heard enough.
import type { Question, Report } from "./solver";

const rounds = 12;
// More than any level or try takes.
const capacity = 4_096;

type Call = (...values: number[]) => number;

const report = (said: Report) => postMessage(said);

async function load(): Promise<WebAssembly.Exports> {
  const bytes = await (await fetch("solver.wasm")).arrayBuffer();
  return (await WebAssembly.instantiate(bytes)).instance.exports;
}

function search(exports: WebAssembly.Exports, { game, words }: Question): void {
  report({ kind: "started" });
  (exports._initialize as Call)();
  const address = (exports.malloc as Call)(4 * capacity);
  // A view is lost when the memory grows.
  const view = () =>
    new Int32Array((exports.memory as WebAssembly.Memory).buffer, address, capacity);
  for (let round = 1; round <= rounds; round++) {
    view().set(words);
    const count = (exports[`${game}_answer`] as Call)(address, round);
    if (count > 0) report({ kind: "found", words: [...view().subarray(0, count)] });
  }
}

self.onmessage = async ({ data }: MessageEvent<Question>) => {
  const exports = await load().catch(() => undefined);
  try {
    if (exports) search(exports, data);
  } finally {
    report({ kind: exports ? "finished" : "unloaded" });
  }
};
