#include <cstddef>
#include <span>
#include <utility>

#include "boundary.h"
#include "games/shapes/rules/game.h"
#include "turn.h"

namespace stonecutter::c {
namespace {

static_assert(STONECUTTER_MAX_VERTICES == shapes::kMaxPieceVertices &&
              STONECUTTER_MAX_CUTS == shapes::kMaxCuts &&
              STONECUTTER_CUTS_OVER_PAR == shapes::kCutsOverPar &&
              STONECUTTER_WINNING_DIFFERENCE == shapes::kWinningDifference);

rules::Check read(const stonecutter_polygon& given, shapes::Polygon& polygon) {
  if (auto fault = rules::check_range("count", given.count, 0, STONECUTTER_MAX_VERTICES))
    return fault;
  for (const auto [x, y] : std::span(given.points, static_cast<std::size_t>(given.count)))
    polygon.push_back({x, y});
  return std::nullopt;
}

rules::Check read(const stonecutter_shapes_level& given, shapes::ShapesPuzzle& level) {
  level = {{}, {}, given.par, given.rotate != 0, given.scale != 0};
  if (auto fault = within("level.start", read(given.start, level.start))) return fault;
  if (auto fault = within("level.goal", read(given.goal, level.goal))) return fault;
  return within("level", shapes::tidy(level));
}

rules::Check read(const stonecutter_cuts& given, const shapes::ShapesPuzzle& level,
                  shapes::Cuts& cuts) {
  if (auto fault = rules::check_range("cuts.count", given.count, 0, STONECUTTER_MAX_CUTS))
    return fault;
  cuts = {{}, given.rotation, shapes::scale_meant(given.scale)};
  for (const auto& [a, b] : std::span(given.lines, static_cast<std::size_t>(given.count)))
    cuts.lines.push_back({{a.x, a.y}, {b.x, b.y}});
  return within("cuts", shapes::check(level, cuts));
}

stonecutter_point point_of(rules::Vec vec) { return {narrow(vec.x), narrow(vec.y)}; }

stonecutter_polygon polygon_of(const shapes::Polygon& polygon) {
  stonecutter_polygon out{};
  for (const rules::Vec vertex : polygon) out.points[out.count++] = point_of(vertex);
  return out;
}

stonecutter_shapes_verdict verdict_of(const shapes::CutsResult& result,
                                      const shapes::ShapesPuzzle& level, const shapes::Cuts& cuts) {
  const auto& [won, perfect, difference, piece] = result;
  return {won,
          perfect,
          narrow(difference),
          !rules::check_in_run(level, cuts),
          polygon_of(piece),
          polygon_of(shapes::transformed(piece, cuts.rotation, cuts.scale))};
}

}  // namespace

extern "C" std::int32_t stonecutter_shapes_tidy(stonecutter_shapes_level* level,
                                                stonecutter_error* error) {
  shapes::ShapesPuzzle tidy;
  if (auto fault = check_given({{"level", level}})) return fail(*fault, error);
  if (auto fault = read(*level, tidy)) return fail(*fault, error);
  *level = {level->par, tidy.rotate, tidy.scale, polygon_of(tidy.start), polygon_of(tidy.goal)};
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_shapes_cut(const stonecutter_shapes_level* level,
                                               const stonecutter_cuts* cuts,
                                               stonecutter_piece* piece, stonecutter_error* error) {
  shapes::ShapesPuzzle tidy;
  shapes::Cuts made;
  if (auto fault = check_given({{"level", level}, {"cuts", cuts}, {"piece", piece}}))
    return fail(*fault, error);
  if (auto fault = read(*level, tidy)) return fail(*fault, error);
  if (auto fault = read(*cuts, tidy, made)) return fail(*fault, error);
  shapes::Piece left{tidy.start, {}};
  bool changed = false;
  for (const shapes::Line& line : made.lines) {
    auto next = shapes::cut(left.polygon, line);
    changed = next.has_value();
    left.centre = {};
    if (next) left = std::move(*next);
  }
  *piece = {changed, point_of(left.centre), polygon_of(left.polygon)};
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_shapes_judge(const stonecutter_shapes_level* level,
                                                 const stonecutter_cuts* cuts,
                                                 stonecutter_shapes_verdict* verdict,
                                                 stonecutter_error* error) {
  shapes::ShapesPuzzle tidy;
  shapes::Cuts made;
  if (auto fault = check_given({{"level", level}, {"cuts", cuts}, {"verdict", verdict}}))
    return fail(*fault, error);
  if (auto fault = read(*level, tidy)) return fail(*fault, error);
  if (auto fault = read(*cuts, tidy, made)) return fail(*fault, error);
  *verdict = verdict_of(shapes::judge(tidy, made), tidy, made);
  return STONECUTTER_OK;
}

extern "C" std::int32_t stonecutter_shapes_turn(stonecutter_run* run, std::int32_t move,
                                                std::int32_t difficulty,
                                                const stonecutter_shapes_level* level,
                                                const stonecutter_cuts* cuts,
                                                stonecutter_shapes_verdict* verdict,
                                                stonecutter_step* step, stonecutter_error* error) {
  shapes::ShapesPuzzle tidy;
  shapes::Cuts made;
  if (auto fault = check_given({{"run", run}, {"level", level}, {"step", step}}))
    return fail(*fault, error);
  if (auto fault = read(*level, tidy)) return fail(*fault, error);
  if (has_try(move)) {
    if (auto fault = check_given({{"cuts", cuts}, {"verdict", verdict}}))
      return fail(*fault, error);
    if (auto fault = read(*cuts, tidy, made)) return fail(*fault, error);
  }
  std::optional<rules::Verdict> judged;
  const std::int32_t status = take_turn({move, difficulty, tidy, made}, *run, judged, *step, error);
  if (judged) *verdict = verdict_of(judged->detail.as<shapes::CutsResult>(), tidy, made);
  return status;
}

}  // namespace stonecutter::c
