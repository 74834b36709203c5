#include "evidence/verify/level_check.h"

#include <utility>

#include <fmt/core.h>

#include "evidence/level_id.h"
#include "rules/game_failure.h"

namespace stonecutter::evidence {

namespace {

// Only the version that a level was made under can refuse it. Any other can vouch for it.
rules::Check tidy(RecordedLevel& level, const BoardTerms& terms) {
  const rules::Game* maker =
      level.rules_version == 0 ? &terms.game() : terms.version(level.rules_version);
  if (maker != nullptr) return maker->tidy(level.dealt.puzzle);
  for (const rules::Game* other : terms.versions) {
    if (rules::Puzzle copy = level.dealt.puzzle; !other->tidy(copy)) return std::nullopt;
  }
  throw rules::GameFailure(
      fmt::format("it was made by version {} of {}", level.rules_version, terms.game().name()),
      "that version's program is not here, and no other takes the level");
}

}  // namespace

std::optional<std::string> check_level(RecordedLevel& level, const BoardTerms& terms) {
  const rules::Game& game = terms.game();
  DealtLevel& dealt = level.dealt;
  if (const auto fault = wire::check_version(game, level.rules_version)) return fault->describe();
  if (!level.has_puzzle) return "must hold " + game.name();
  if (dealt.puzzle.game != &game) return "it is of another game";
  if (const auto fault = tidy(level, terms)) return fault->describe();
  if (level_id(dealt.puzzle) != dealt.id) return "its geometry does not give its id";
  if (const auto fault =
          rules::check_range("difficulty", dealt.difficulty, 0, rules::kMaxDifficulty))
    return fault->describe();
  return std::nullopt;
}

std::optional<std::string> SharedLevels::add(DealtLevel level, std::int64_t line) {
  std::uint16_t& place = slots_[slot_of(level.id)];
  if (place != 0) return "it is given twice";
  if (levels_.size() == kMost) return fmt::format("at most {} may have lines of their own", kMost);
  levels_.push_back({std::move(level), line});
  place = static_cast<std::uint16_t>(levels_.size());
  return std::nullopt;
}

const DealtLevel* SharedLevels::find(std::string_view id, std::int64_t line) const {
  const std::size_t place = slots_[slot_of(id)];
  return place != 0 && levels_[place - 1].line < line ? &levels_[place - 1].level : nullptr;
}

std::size_t SharedLevels::slot_of(std::string_view id) const {
  for (std::size_t probe = std::hash<std::string_view>()(id);; ++probe) {
    const std::size_t slot = probe % kSlots;
    if (slots_[slot] == 0 || levels_[slots_[slot] - 1U].level.id == id) return slot;
  }
}

}  // namespace stonecutter::evidence
