#include "games/shapes/rules/polygon.h"

#include <algorithm>
#include <limits>

#include "rules/math/angle.h"

namespace stonecutter::shapes {
namespace {

// Cutting never widens a polygon, and the origin stays within its bounding box.
constexpr Int kFarthestGiven = 2 * kMaxCoordinate;
static_assert(Int{kMaxPieceVertices} * (2 * kFarthestGiven * kFarthestGiven) *
                      (2 * kFarthestGiven) <
                  std::numeric_limits<Int>::max() / 4,
              "a centroid's sums must fit 64 bits");

int side(Vec from, Vec to, Vec point) {
  const Int turn = cross(to - from, point - from);
  if (turn == 0) return 0;
  return turn > 0 ? 1 : -1;
}

bool spans_overlap(Int a, Int b, Int c, Int d) {
  return std::min(a, b) <= std::max(c, d) && std::min(c, d) <= std::max(a, b);
}

bool segments_meet(Vec a, Vec b, Vec c, Vec d) {
  return spans_overlap(a.x, b.x, c.x, d.x) && spans_overlap(a.y, b.y, c.y, d.y) &&
         side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;
}

// Whether every edge turns anticlockwise about the origin, and together they go round it once.
// Then each has a sector to itself.
bool fans_round_origin(const Polygon& polygon) {
  int backward = 0;
  int rounds = 0;
  for_each_edge(polygon, [&](Vec from, Vec to) {
    backward += cross(from, to) <= 0 ? 1 : 0;
    rounds += from.y < 0 && to.y >= 0 ? 1 : 0;
  });
  return backward == 0 && rounds == 1;
}

bool runs_straight(Vec before, Vec vertex, Vec after) {
  return side(before, vertex, after) == 0 && dot(vertex - before, after - vertex) > 0;
}

}  // namespace

Int doubled_area(const Polygon& polygon) {
  Int sum = 0;
  for_each_edge(polygon, [&](Vec from, Vec to) { sum += cross(from, to); });
  return sum;
}

Vec centroid(const Polygon& polygon) {
  Vec moment;
  for_each_edge(polygon,
                [&](Vec from, Vec to) { moment = moment + ((from + to) * cross(from, to)); });
  return round_div(moment, 3 * doubled_area(polygon));
}

Int radius(const Polygon& polygon) {
  Int farthest = 0;
  for (const Vec vertex : polygon) farthest = std::max(farthest, length_squared(vertex));
  return floor_sqrt(farthest);
}

bool is_simple(const Polygon& polygon) {
  const std::size_t count = polygon.size();
  if (count < 3) return false;
  if (fans_round_origin(polygon)) return true;
  // With more sides, an edge that doubles back also touches one that is not its neighbour.
  if (count == 3) return doubled_area(polygon) != 0;
  for (std::size_t i = 0; i + 2 < count; ++i) {
    const std::size_t end = i == 0 ? count - 1 : count;
    for (std::size_t j = i + 2; j < end; ++j) {
      const Vec next = polygon[j + 1 == count ? 0 : j + 1];
      if (segments_meet(polygon[i], polygon[i + 1], polygon[j], next)) return false;
    }
  }
  return true;
}

void simplify(Polygon& polygon) {
  polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
  if (polygon.size() > 1 && polygon.front() == polygon.back()) polygon.pop_back();
  if (polygon.empty()) return;
  // The least vertex is a corner, so it stays, and the rest can be filtered in place.
  std::rotate(polygon.begin(), std::ranges::min_element(polygon), polygon.end());
  std::size_t kept = 1;
  for (std::size_t i = 1; i < polygon.size(); ++i) {
    const Vec after = polygon[i + 1 == polygon.size() ? 0 : i + 1];
    if (!runs_straight(polygon[kept - 1], polygon[i], after)) polygon[kept++] = polygon[i];
  }
  polygon.resize(kept);
}

void move_origin_to(Vec origin, Polygon& polygon) {
  for (Vec& vertex : polygon) vertex = vertex - origin;
}

Polygon transformed(Polygon polygon, Int rotation, Int scale) {
  const Int cos = cosine(rotation);
  const Int sin = sine(rotation);
  for (Vec& vertex : polygon) {
    const Vec turned{(vertex.x * cos) - (vertex.y * sin), (vertex.x * sin) + (vertex.y * cos)};
    vertex = round_div(turned * scale, kSineOne * kUnitScale);
  }
  return polygon;
}

}  // namespace stonecutter::shapes
