import { call, listWords, type Reader, type TakeTurn } from "./module.js";

// These are the figures of docs/rules.md. `corner` is the side of the square that birds keep out of.
export const arena = { width: 1_600_000, height: 900_000, corner: 450_000 };
export const slingshot = { x: 150_000, y: 150_000 };
export const stoneRadius = 16_000;
export const birdRadius = 40_000;
export const ticksPerSecond = 120;
export const lastReleaseTick = 7_200;
export const maxLaunchSpeed = 14_500;
export const maxBirdSpeed = 2_500;
export const maxBirds = 5;
const maxFrames = 961;
const verdict = { size: 15 };

export interface Bird {
  x: number;
  y: number;
  speed: number;
  left: number;
  right: number;
}

export interface Shot {
  releaseTick: number;
  vx: number;
  vy: number;
}

export interface Body {
  x: number;
  y: number;
  vx: number;
  vy: number;
  state: "flying" | "falling" | "gone";
}

export interface Frame {
  tick: number;
  stone: Body;
  birds: Body[];
}

const birdWords = ({ x, y, speed, left, right }: Bird) => [x, y, speed, left, right];
const levelOf = (birds: Bird[]) => ({
  words: listWords(birds.map(birdWords), maxBirds, 5),
  size: 26,
});
const shotOf = ({ releaseTick, vx, vy }: Shot) => ({ words: [releaseTick, vx, vy], size: 3 });

function readBody(from: Reader): Body {
  const motion = { x: from.int(), y: from.int(), vx: from.int(), vy: from.int() };
  return { ...motion, state: (["flying", "falling"] as const)[from.int()] ?? "gone" };
}

/** Throws a RulesError if the level is not valid. */
export function checkBirds(birds: Bird[]): void {
  call("birds_tidy", levelOf(birds));
}

/** Where a bird that has not been hit is. */
export function birdAt(bird: Bird, tick: number): Body {
  return readBody(call("bird_at", { words: birdWords(bird), size: 5 }, tick, { size: 5 })[2]);
}

function readVerdict(out: Reader) {
  return {
    won: out.flag(),
    played: { releaseTick: out.int(), vx: out.int(), vy: out.int() },
    hits: out.list(2 * maxBirds, () => ({ bird: out.int(), tick: out.int() })),
  };
}

export type ShotVerdict = ReturnType<typeof readVerdict>;

export const judgeShot = (birds: Bird[], shot: Shot, assist: boolean): ShotVerdict =>
  readVerdict(call("birds_judge", levelOf(birds), shotOf(shot), Number(assist), verdict)[3]);

export const takeShotTurn = (turn: TakeTurn, birds: Bird[], shot?: Shot): ShotVerdict =>
  readVerdict(turn("birds_turn", levelOf(birds), shot ? shotOf(shot) : { size: 3 }, verdict));

/** A frame for each tick from the release, or the first `most`. Aim assist is not applied. */
export function traceShot(birds: Bird[], shot: Shot, most = maxFrames): Frame[] {
  const capacity = Math.max(0, Math.min(Math.floor(most), maxFrames));
  const frames = { size: 31 * capacity };
  const [, , out, , count] = call("birds_trace", levelOf(birds), shotOf(shot), frames, capacity, {
    size: 1,
  });
  return Array.from({ length: count.int() }, () => ({
    tick: out.int(),
    stone: readBody(out),
    birds: Array.from({ length: maxBirds }, () => readBody(out)).slice(0, birds.length),
  }));
}
