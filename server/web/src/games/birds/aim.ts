import { maxLaunchSpeed, type Shot } from "@stonecutter/client/birds";
import { clamp, type Point } from "../../stage/geometry";

/** `power` is a share of the fastest launch, and `angle` is in degrees up from the right. */
export interface Aim {
  angle: number;
  power: number;
}

// A shorter pull is a tap or a change of mind, and throws nothing. It could not reach a bird.
export const leastPower = 0.2;
const degree = Math.PI / 180;

export function shotOf({ angle, power }: Aim, releaseTick: number): Shot {
  // Truncating keeps a full pull within the limit.
  const along = (share: number) => Math.trunc(share * power * maxLaunchSpeed);
  return { releaseTick, vx: along(Math.cos(angle * degree)), vy: along(Math.sin(angle * degree)) };
}

const aimAlong = (x: number, y: number, full: number): Aim => ({
  angle: Math.atan2(y, x) / degree,
  power: Math.min(1, Math.hypot(x, y) / full),
});

export const aimOfShot = ({ vx, vy }: Shot) => aimAlong(vx, vy, maxLaunchSpeed);

export function aimOfPull(from: Point, to: Point, fullPull: number): Aim | undefined {
  const aim = aimAlong(from.x - to.x, to.y - from.y, fullPull);
  return aim.power >= leastPower ? aim : undefined;
}

/** By an arrow key: half a degree up, or a hundredth more power to the right. */
export const nudged = ({ angle, power }: Aim, by: { up: number; right: number }): Aim => ({
  angle: clamp(angle + by.up / 2, -180, 180),
  power: clamp(power + by.right / 100, leastPower, 1),
});
