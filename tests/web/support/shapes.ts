// Levels of shapes that are simple enough to cut by hand.
export const polygon = (...corners: number[][]) =>
  corners.map(([x = 0, y = 0]) => ({ x: x * 1000, y: y * 1000 }));
export const square = polygon([-10, -10], [10, -10], [10, 10], [-10, 10]);
export const upright = (x: number) => ({ a: { x, y: 0 }, b: { x, y: 1 } });

/** It is won with `upright(0)`. */
export const halfSquare = {
  start: square,
  goal: polygon([-5, -10], [5, -10], [5, 10], [-5, 10]),
  par: 1,
  rotate: false,
  scale: false,
};

export const corner = { a: { x: 10_000, y: -6_000 }, b: { x: -6_000, y: 10_000 } };

/** The square with that corner off, turned a quarter clockwise and made half as large again. */
export const turned = {
  shapes: {
    start: square,
    goal: polygon([-15, 15], [-15, -15], [-9, -15], [15, 9], [15, 15]),
    par: 1,
    rotate: true,
    scale: true,
  },
  solution: { cuts: { lines: [corner], rotation: -900, scale: 1500 } },
};
