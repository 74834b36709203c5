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
