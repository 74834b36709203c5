// The page's games, one a line.
export { birds } from "./birds/game";
export { shapes } from "./shapes/game";
