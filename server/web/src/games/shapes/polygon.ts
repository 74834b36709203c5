/** From corners in thousands of units. */
export const polygon = (...corners: [number, number][]) =>
  corners.map(([x, y]) => ({ x: Math.round(x * 1000), y: Math.round(y * 1000) }));
