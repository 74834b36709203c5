#include "service/catalogue/level_messages.h"

#include <cmath>
#include <utility>

#include "evidence/level_id.h"

namespace stonecutter::service {
namespace {

// The measurements are no finer than this, and files stay readable.
double to_hundredths(double value) { return std::round(value * 100) / 100; }

}  // namespace

wire::Parsed<levels::Draft> draft_from(const v1::Level& level) {
  auto puzzle = wire::puzzle_from(level);
  if (!puzzle) return tl::unexpected(puzzle.error());
  if (!level.has_solution()) return levels::Draft{std::move(*puzzle)};
  auto hint = wire::try_from(level.solution());
  if (!hint) return tl::unexpected(hint.error().within("solution"));
  return levels::Draft{std::move(*puzzle), std::move(*hint)};
}

v1::Level to_message(const levels::ProvedLevel& level) {
  const levels::Rating& rating = level.rating;
  v1::Level message = wire::to_message(level.puzzle);
  message.set_id(evidence::level_id(level.puzzle));
  message.set_difficulty(rating.difficulty);
  message.set_grade(static_cast<v1::Grade>(levels::grade_of(rating.difficulty)));
  *message.mutable_solution() = wire::to_message(level.solution);
  message.set_solver_effort(rating.solver_effort);
  message.mutable_rating()->set_first_try_chance(to_hundredths(rating.first_try_chance));
  message.mutable_rating()->set_typical_tries(to_hundredths(rating.typical_tries));
  message.mutable_rating()->set_aim_tolerance_degrees(to_hundredths(rating.aim_tolerance));
  return message;
}

v1::Level without_solution(v1::Level level) {
  level.clear_solution();
  level.clear_solver_effort();
  level.clear_rating();
  return level;
}

rules::Game game_of(const v1::Level& level) {
  return level.has_birds() ? rules::Game::kBirds : rules::Game::kShapes;
}

std::uint64_t secret_seed() {
  return static_cast<std::uint64_t>(evidence::word_at(evidence::random_bytes(8), 0));
}

}  // namespace stonecutter::service
