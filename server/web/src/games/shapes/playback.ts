import type { Cuts } from "@stonecutter/client/shapes";
import { between, easeOut, mix } from "../../stage/geometry";
import { sleep } from "../../ui/scope";
import { type CuttingCanvas, cutMilliseconds } from "./cutting_canvas";
import { leastTurn } from "./placing";

interface Playing {
  speed(): number;
  /** Called for each frame. */
  changed(): void;
  scope: AbortSignal;
}

/** Makes a try on the canvas as a player would: line by line, and then the turn and the resizing. */
export async function playCuts(cutting: CuttingCanvas, cuts: Cuts, playing: Playing) {
  const animate = async (milliseconds: number, step?: (share: number) => void) => {
    for (let share = 0, last = performance.now(); share < 1; ) {
      await sleep(16, playing.scope);
      const now = performance.now();
      share = Math.min(1, share + ((now - last) * playing.speed()) / milliseconds);
      last = now;
      step?.(easeOut(share));
      cutting.surface.redraw();
      playing.changed();
    }
  };
  const [rotation, scale] = [leastTurn(cuts.rotation), cuts.scale || 1000];
  cutting.reset();
  await animate(400);
  for (const line of cuts.lines) {
    const [from, to] = cutting.across(line);
    await animate(600, (share) => {
      cutting.pendingCut = { line, from, to: between(from, to, 0.05 + 0.95 * share) };
    });
    cutting.dropLine();
    cutting.cut(line);
    await animate(cutMilliseconds);
  }
  if (rotation !== 0 || scale !== 1000) {
    await animate(900, (share) =>
      cutting.place(Math.round(rotation * share), Math.round(mix(1000, scale, share))),
    );
  }
  if (cutting.verdict().won) cutting.celebrate();
  await animate(700);
}
