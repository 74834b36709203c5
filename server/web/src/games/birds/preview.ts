import { BirdsStage } from "./stage";

export function createPreview(scope: AbortSignal): HTMLElement {
  const birds = [
    { x: 700_000, y: 700_000, speed: 900, left: 500_000, right: 1_100_000 },
    { x: 1_250_000, y: 540_000, speed: -1_200, left: 850_000, right: 1_450_000 },
    { x: 900_000, y: 360_000, speed: 600, left: 700_000, right: 1_150_000 },
  ];
  return new BirdsStage(birds, scope).element;
}
