#pragma once

#include <optional>
#include <vector>

#include "games/shapes/rules/polygon.h"

namespace stonecutter::shapes {

// The infinite line through two different points.
struct Line {
  Vec a;
  Vec b;

  friend bool operator==(const Line&, const Line&) = default;
};

// Every connected piece that the line leaves of a simple anticlockwise polygon, with the crossings
// rounded and each piece simplified. Empty when the line misses or only touches.
std::vector<Polygon> split(const Polygon& polygon, const Line& line);

struct Piece {
  Polygon polygon;  // Centred.
  Vec centre;       // Where its new origin lay in the old frame.
};

// The piece that stays, or nothing when the cut changes nothing.
std::optional<Piece> cut(const Polygon& polygon, const Line& line);

}  // namespace stonecutter::shapes
