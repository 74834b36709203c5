#pragma once

#include "games/shapes/rules/grid.h"

// The similarity as docs/rules.md words it, cell by cell. It is the reference for Cells and Grid,
// which tests hold to it, and is far too slow to judge with.
namespace stonecutter::shapes {

bool cell_is_in(const Polygon& polygon, Int cell_size, Int column, Int row);

CellDifference plain_tally(const Polygon& piece, const Polygon& goal);

}  // namespace stonecutter::shapes
