import { decorates } from "../../stage/motion";
import { Surface } from "../../stage/surface";
import { h } from "../../ui/dom";
import { LevelClock } from "./clock";
import { drawScene } from "./scene";
import { ArenaViewport } from "./viewport";

export function createPreview(scope: AbortSignal): HTMLElement {
  const birds = [
    { x: 700_000, y: 700_000, speed: 900, left: 500_000, right: 1_100_000 },
    { x: 1_250_000, y: 540_000, speed: -1_200, left: 850_000, right: 1_450_000 },
    { x: 900_000, y: 360_000, speed: 600, left: 700_000, right: 1_150_000 },
  ];
  const clock = new LevelClock();
  const surface = new Surface("Three birds above a slingshot", scope, (ctx, size) => {
    drawScene(ctx, new ArenaViewport(size), { birds, tick: decorates() ? clock.read(true) : 0 });
    return decorates();
  });
  return h("div", "stage", h("div", "picture", surface.canvas));
}
