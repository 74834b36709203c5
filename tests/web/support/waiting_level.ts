const perched = (y: number) => ({ x: 150_000, y, speed: 0, left: 150_000, right: 150_000 });
const far = (y: number) => ({ x: 1_560_000, y, speed: -300, left: 100_000, right: 1_560_000 });

/** They are in line over the slingshot only after 39 s, which is longer than the solver waits. */
export const lateBirds = [perched(500_000), far(860_000), perched(680_000), far(770_000)];
export const lateShot = { releaseTick: 4_656, vx: 0, vy: 14_000 };
