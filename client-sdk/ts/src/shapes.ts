export {
  type Cuts,
  type CutsVerdict,
  cutPiece,
  cutsOverPar,
  judgeCuts,
  maxCuts,
  type Point,
  type Shapes,
  tidyShapes,
  winningDifference,
} from "./rules/shapes.js";
