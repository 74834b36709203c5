#include "games/shapes/rules/cut.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "games/shapes/rules/clear_cut.h"
#include "rules/math/fraction.h"

namespace stonecutter::shapes {
namespace {

constexpr Int kFarthest = 2 * kMaxCoordinate;
constexpr Int kMaxHeight = 2 * (2 * kMaxLineCoordinate) * (kMaxLineCoordinate + kFarthest);
static_assert(2 * kMaxHeight * kFarthest < std::numeric_limits<Int>::max() / 4,
              "a crossing must fit 64 bits");

// Positive to the left of the line.
Int height(const Line& line, Vec point) { return cross(line.b - line.a, point - line.a); }

// Where an edge passes between the left of the line and the rest of the plane, the line included.
struct Crossing {
  Fraction along;  // Grows from the line's a towards its b.
  Vec point;
  std::size_t edge_end = 0;
  bool used = false;
};

Crossing crossing_of(const Line& line, Vec inside, Vec outside, std::size_t edge_end) {
  const Int above = height(line, inside);
  const Int below = -height(line, outside);
  const Vec scaled = (inside * below) + (outside * above);
  // One coordinate orders points on a line, and keeps the numerator within 64 bits.
  const Vec direction = line.b - line.a;
  const Int coordinate = direction.x != 0 ? scaled.x : scaled.y;
  const Int along = direction > Vec{} ? coordinate : -coordinate;
  return {{along, above + below}, round_div(scaled, above + below), edge_end};
}

// Walking along the line, the outline leaves the left side and comes back by turns, so the piece
// that reaches the n-th exit goes on from the n-th entry. That holds through vertices and along
// edges too, since a point on the line is not on its left.
void add_left_pieces(const Polygon& polygon, const Line& line, std::vector<Polygon>& pieces) {
  std::vector<Crossing> entries;
  std::vector<Crossing> exits;
  std::size_t edge_end = 0;
  for_each_edge(polygon, [&](Vec from, Vec to) {
    const bool from_left = height(line, from) > 0;
    const bool to_left = height(line, to) > 0;
    if (to_left && !from_left) entries.push_back(crossing_of(line, to, from, edge_end));
    if (from_left && !to_left) exits.push_back(crossing_of(line, from, to, edge_end));
    ++edge_end;
  });
  // A simple polygon never enters, or leaves, twice at one point: there are no ties.
  const auto earlier = [](const Crossing& a, const Crossing& b) { return a.along < b.along; };
  std::ranges::sort(entries, earlier);
  std::ranges::sort(exits, earlier);

  for (Crossing& first : entries) {
    if (first.used) continue;
    Polygon& piece = pieces.emplace_back();
    piece.reserve(polygon.size() + 2);
    for (Crossing* entry = &first; !entry->used;) {
      entry->used = true;
      piece.push_back(entry->point);
      std::size_t vertex = entry->edge_end;
      while (height(line, polygon[vertex]) > 0) {
        piece.push_back(polygon[vertex]);
        if (++vertex == polygon.size()) vertex = 0;
      }
      const auto exit = std::ranges::find(exits, vertex, &Crossing::edge_end);
      piece.push_back(exit->point);
      entry = &entries[static_cast<std::size_t>(exit - exits.begin())];
    }
    simplify(piece);
  }
}

bool stays_rather_than(const Polygon& a, const Polygon& b) {
  const Int lead = doubled_area(a) - doubled_area(b);
  return lead != 0 ? lead > 0 : a < b;
}

// Empty when the line misses or only touches.
Polygon largest_piece(const Polygon& polygon, const Line& line) {
  if (auto piece = clearly_largest_piece(polygon, line)) return std::move(*piece);
  std::vector<Polygon> pieces = split(polygon, line);
  if (pieces.empty()) return {};
  return std::move(*std::ranges::min_element(pieces, stays_rather_than));
}

}  // namespace

std::vector<Polygon> split(const Polygon& polygon, const Line& line) {
  const Line reversed{line.b, line.a};
  const auto reaches_left_of = [&](const Line& edge) {
    return std::ranges::any_of(polygon, [&](Vec vertex) { return height(edge, vertex) > 0; });
  };
  std::vector<Polygon> pieces;
  if (!reaches_left_of(line) || !reaches_left_of(reversed)) return pieces;
  pieces.reserve(4);
  add_left_pieces(polygon, line, pieces);
  add_left_pieces(polygon, reversed, pieces);
  return pieces;
}

std::optional<Piece> cut(const Polygon& polygon, const Line& line) {
  Polygon largest = largest_piece(polygon, line);
  if (doubled_area(largest) < 2 * kMinArea || largest.size() > kMaxPieceVertices ||
      !is_simple(largest)) {
    return std::nullopt;
  }
  const Vec centre = centroid(largest);
  move_origin_to(centre, largest);
  return Piece{std::move(largest), centre};
}

}  // namespace stonecutter::shapes
