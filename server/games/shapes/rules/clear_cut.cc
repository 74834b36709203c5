#include "games/shapes/rules/clear_cut.h"

#include <array>
#include <cstddef>

namespace stonecutter::shapes {
namespace {

// The crossings of a line divide an outline into arcs. A piece is a ring of arcs, joined by the
// stretches of the line that are inside the polygon.
class Arcs {
 public:
  explicit Arcs(const Polygon& polygon) : polygon_(polygon) {}

  // This and the next two steps fail if the case is not clear.
  bool divide(const Line& line) {
    const Vec direction = line.b - line.a;
    Vec from = polygon_.back();
    Int from_height = cross(direction, from - line.a);
    Int swept = 0;
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
      const Vec to = polygon_[i];
      const Int to_height = cross(direction, to - line.a);
      if (to_height == 0) return false;
      if ((from_height < 0) == (to_height < 0)) {
        swept += cross(from, to);
      } else {
        if (count_ == arcs_.size()) return false;
        const Int before = magnitude(from_height);
        const Int after = magnitude(to_height);
        const Vec crossing = round_div((from * after) + (to * before), before + after);
        arcs_[count_++] = {crossing, i, swept + cross(from, crossing)};
        swept = cross(crossing, to);
      }
      from = to;
      from_height = to_height;
    }
    // The last arc runs on past the end of the list of vertices.
    arcs_[0].swept_before += swept;
    return count_ > 0;
  }

  // Along the line, crossings pair off as the two ends of a stretch inside the polygon. Rounding
  // may merge two of them, but it keeps the order of each coordinate, so it never swaps them.
  bool join(Vec direction) {
    std::array<std::size_t, kMostArcs> in_order{};
    for (std::size_t arc = 0; arc < count_; ++arc) {
      std::size_t earlier = 0;
      for (std::size_t other = 0; other < count_; ++other) {
        const Int lead = dot(direction, arcs_[arc].start - arcs_[other].start);
        if (other != arc && lead == 0) return false;
        earlier += lead > 0 ? 1 : 0;
      }
      in_order[earlier] = arc;
    }
    for (std::size_t i = 0; i < count_; ++i) arcs_[in_order[i]].across = in_order[i ^ 1];
    return true;
  }

  [[nodiscard]] std::optional<Polygon> largest_piece() const {
    std::size_t largest = 0;
    Int most = 0;
    bool tied = true;
    unsigned seen = 0;
    for (std::size_t first = 0; first < count_; ++first) {
      if (((seen >> first) & 1) != 0) continue;
      Int area = 0;
      for_each_in_ring(first, [&](std::size_t arc, const Arc& next) {
        seen |= 1U << arc;
        area += next.swept_before + cross(next.start, arcs_[next.across].start);
      });
      if (area < most) continue;
      tied = area == most;
      most = area;
      largest = first;
    }
    if (tied) return std::nullopt;
    return piece_from(largest);
  }

 private:
  static constexpr std::size_t kMostArcs = 8;

  struct Arc {
    Vec start;  // A crossing, rounded.
    std::size_t first_vertex = 0;
    Int swept_before = 0;    // What the arc that ends here adds to a doubled area.
    std::size_t across = 0;  // The arc that starts at the other end of this one's stretch.
  };

  // Calls `visit` with each arc of a piece, and the arc that follows it round the whole outline.
  void for_each_in_ring(std::size_t first, const auto& visit) const {
    std::size_t arc = first;
    do {
      const Arc& next = arcs_[arc + 1 == count_ ? 0 : arc + 1];
      visit(arc, next);
      arc = next.across;
    } while (arc != first);
  }

  [[nodiscard]] Polygon piece_from(std::size_t first) const {
    Polygon piece(polygon_.size() + count_);
    std::size_t size = 0;
    for_each_in_ring(first, [&](std::size_t arc, const Arc& next) {
      piece[size++] = arcs_[arc].start;
      for (std::size_t vertex = arcs_[arc].first_vertex; vertex != next.first_vertex;) {
        piece[size++] = polygon_[vertex];
        vertex = vertex + 1 == polygon_.size() ? 0 : vertex + 1;
      }
      piece[size++] = next.start;
    });
    piece.resize(size);
    simplify(piece);
    return piece;
  }

  const Polygon& polygon_;
  std::array<Arc, kMostArcs> arcs_;
  std::size_t count_ = 0;
};

}  // namespace

std::optional<Polygon> clearly_largest_piece(const Polygon& polygon, const Line& line) {
  Arcs arcs(polygon);
  if (!arcs.divide(line) || !arcs.join(line.b - line.a)) return std::nullopt;
  return arcs.largest_piece();
}

}  // namespace stonecutter::shapes
