#include "service/catalogue/level_messages.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "evidence/level_id.h"

namespace stonecutter::service {
namespace {

// The measurements are no finer than this, and files stay readable.
double to_hundredths(double value) { return std::round(value * 100) / 100; }

}  // namespace

wire::Parsed<GameParts> game_of(const v1::Level& level, std::span<const GameParts> games) {
  std::vector<const wire::GameCodec*> codecs(games.size());
  std::ranges::transform(games, codecs.begin(), &GameParts::codec);
  return wire::codec_of(level, codecs).map([&](const wire::GameCodec* codec) {
    return *std::ranges::find(games, codec, &GameParts::codec);
  });
}

wire::Parsed<GivenLevel> read_level(const v1::Level& level, std::span<const GameParts> games) {
  const auto found = game_of(level, games);
  if (!found) return tl::unexpected(found.error());
  const GameParts& game = *found;

  auto puzzle = game.codec->puzzle_from(level);
  if (!puzzle) return tl::unexpected(puzzle.error());
  levels::Draft draft{std::move(*puzzle)};
  if (level.has_solution()) {
    auto hint = game.codec->try_from(level.solution());
    if (hint) draft.hint = std::move(*hint);
    // A solution is only a hint, so another game's is passed over like one that does not win.
    if (!wire::holds_try(level.solution())) return tl::unexpected(hint.error().within("solution"));
  }
  // Only its grade tells a difficulty of 0 from none.
  if (!game.tools->player_view &&
      (level.difficulty() != 0 || level.grade() != v1::GRADE_UNSPECIFIED)) {
    if (auto fault = rules::check_range("difficulty", level.difficulty(), 0, rules::kMaxDifficulty))
      return tl::unexpected(std::move(*fault));
    draft.difficulty = level.difficulty();
  }
  return GivenLevel{game, std::move(draft)};
}

v1::Level to_message(const GameParts& game, const levels::ProvedLevel& level) {
  const levels::Rating& rating = level.rating;
  v1::Level message = game.codec->to_message(level.puzzle);
  message.set_id(evidence::level_id(level.puzzle));
  message.set_difficulty(rating.difficulty);
  message.set_grade(static_cast<v1::Grade>(levels::grade_of(rating.difficulty)));
  *message.mutable_solution() = game.codec->to_message(level.solution);
  if (rating.solver_effort == 0) return message;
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

std::uint64_t secret_seed() {
  return static_cast<std::uint64_t>(evidence::word_at(evidence::random_bytes(8), 0));
}

}  // namespace stonecutter::service
