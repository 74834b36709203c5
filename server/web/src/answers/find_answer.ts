import type { Level, Move } from "@stonecutter/client/messages";
import { judge } from "@stonecutter/client/rules";
import { gameOfLevel, puzzleOf } from "../games/lookup";
import type { Question, Report } from "./solver";

const longestLoad = 15_000;
const longestSearch = 6_000;

/**
 * A try that wins without assist, or nothing if none is found in time. The server gives players no
 * solutions, so the search is made here. It rejects if the solver does not load or `scope` ends.
 */
export async function findAnswer(level: Level, scope: AbortSignal): Promise<Move | undefined> {
  scope.throwIfAborted();
  const { solver } = puzzleOf(level);
  if (!solver) return undefined;
  const worker = new Worker("solver.js");
  const listening = new AbortController();
  let timer: number | undefined;

  return new Promise<Move | undefined>((resolve, reject) => {
    let shortest: number[] | undefined;
    const settle = () => resolve(shortest && solver.moveFrom(shortest));
    const fail = () =>
      reject(new Error("the solver did not load. Check the connection, and try again"));
    const consider = (words: number[]) => {
      const outcome = judge(level, solver.moveFrom(words));
      if (!outcome.won) return;
      if (!shortest || words.length < shortest.length) shortest = words;
      if (solver.isBest?.(outcome) ?? true) settle();
    };

    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if (data.kind === "found") consider(data.words);
      else if (data.kind === "finished") settle();
      else if (data.kind === "unloaded") fail();
      else {
        clearTimeout(timer);
        timer = setTimeout(settle, longestSearch);
      }
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail();
    };
    timer = setTimeout(fail, longestLoad);
    scope.addEventListener("abort", () => reject(scope.reason), { signal: listening.signal });
    worker.postMessage({ game: gameOfLevel(level).name, words: solver.words } satisfies Question);
  }).finally(() => {
    worker.terminate();
    listening.abort();
    clearTimeout(timer);
  });
}
