#include <algorithm>
#include <utility>

#include "checked.h"
#include "games/shapes/rules/cut.h"
#include "stonecutter/predict.h"

namespace stonecutter::predict {
namespace {

rules::Vec vec_of(const v1::Point& point) { return {point.x(), point.y()}; }

v1::Point point_of(rules::Vec vec) {
  v1::Point point;
  point.set_x(narrow(vec.x));
  point.set_y(narrow(vec.y));
  return point;
}

shapes::Polygon piece_of(const v1::Outcome& outcome) {
  shapes::Polygon piece;
  for (const v1::Point& point : outcome.piece()) piece.push_back(vec_of(point));
  return piece;
}

}  // namespace

Result<Cutting> Cutting::begin(const v1::Level& level) {
  if (!level.has_shapes()) return refusal_of({"", "must hold shapes"}, "level");
  Cutting cutting(level);
  v1::Move untouched;
  untouched.mutable_cuts();
  return cutting.become(std::move(untouched)).map([&] { return std::move(cutting); });
}

Result<v1::Point> Cutting::cut(const v1::Line& line) {
  const shapes::Polygon before = piece_of(outcome_);
  v1::Move longer = move_;
  *longer.mutable_cuts()->add_lines() = line;
  const shapes::Line own{vec_of(line.a()), vec_of(line.b())};
  return become(std::move(longer)).map([&] {
    const auto left = shapes::cut(before, own);
    return point_of(left ? left->centre : rules::Vec{});
  });
}

Result<void> Cutting::transform(int rotation, int scale) {
  v1::Move changed = move_;
  changed.mutable_cuts()->set_rotation(rotation);
  changed.mutable_cuts()->set_scale(scale);
  return become(std::move(changed));
}

bool Cutting::undo() {
  if (move_.cuts().lines().empty()) return false;
  v1::Move shorter = move_;
  shorter.mutable_cuts()->mutable_lines()->RemoveLast();
  return become(std::move(shorter)).has_value();
}

std::vector<v1::Point> Cutting::outline() const {
  const v1::Cuts& played = outcome_.played().cuts();
  std::vector<v1::Point> points;
  for (const auto vec : shapes::transformed(piece_of(outcome_), played.rotation(), played.scale()))
    points.push_back(point_of(vec));
  return points;
}

int Cutting::cuts_left() const {
  const rules::Int most = std::min(level_.shapes().par() + shapes::kCutsOverPar,
                                   static_cast<rules::Int>(shapes::kMaxCuts));
  return std::max(0, narrow(most) - move_.cuts().lines_size());
}

Result<void> Cutting::become(v1::Move move) {
  return judge(level_, move).map([&](v1::Outcome outcome) {
    move_ = std::move(move);
    outcome_ = std::move(outcome);
  });
}

}  // namespace stonecutter::predict
