#pragma once

#include <vector>

#include "games/shapes/rules/cut.h"

// GEOS as an oracle: the same geometry from a library that shares no code with the rules.
namespace stonecutter::test::geos {

bool is_valid(const shapes::Polygon& polygon);

// The areas of the pieces that the line leaves, largest first.
std::vector<double> piece_areas(const shapes::Polygon& polygon, const shapes::Line& line);

// The area in just one of the two, over the area in either.
double area_difference(const shapes::Polygon& a, const shapes::Polygon& b);

// Whether each cell centre of the grid is in the polygon, row by row.
std::vector<bool> cells_in(const shapes::Polygon& polygon, rules::Int cell_size);

}  // namespace stonecutter::test::geos
