#include "bench/seed/seed_levels.h"

#include "cli/support/games.h"
#include "service/catalogue/bands.h"
#include "wire/game_names.h"

namespace stonecutter::bench {
namespace {

int difficulty_of(const SeedLevel& level) { return level.message->difficulty(); }

}  // namespace

SeedLevels::SeedLevels(const Crib& crib) : crib_(&crib) {
  for (int number = 0; const v1::Level& level : crib.levels())
    easiest_first_[wire::game_value(wire::game_name_of(level))].push_back({++number, &level});
  const auto order = [](const SeedLevel& level) {
    return std::pair(difficulty_of(level), level.number);
  };
  for (auto& [game, own] : easiest_first_) std::ranges::sort(own, {}, order);
}

std::vector<int> SeedLevels::reserve(int per_band) {
  constexpr int kTooHardForRaces = 650;
  std::vector<int> numbers;
  for (auto& [game, own] : easiest_first_) {
    service::BandCounts taken{};
    std::erase_if(own, [&](const SeedLevel& level) {
      const int difficulty = difficulty_of(level);
      if (difficulty >= kTooHardForRaces || taken[service::band_of(difficulty)]++ >= per_band)
        return false;
      numbers.push_back(level.number);
      return true;
    });
  }
  return numbers;
}

const SeedLevel& SeedLevels::deal(v1::Game game, rules::Window window) {
  std::vector<SeedLevel>& own = easiest_first_.at(game);
  const std::span fitting(std::ranges::lower_bound(own, window.lowest, {}, difficulty_of),
                          std::ranges::upper_bound(own, window.highest, {}, difficulty_of));
  if (fitting.empty()) throw std::runtime_error("the crib has too few levels");
  SeedLevel& level = fitting[random_.below(fitting.size())];
  if (level.win.move.empty()) judge(level);
  return level;
}

void SeedLevels::judge(SeedLevel& level) const {
  const std::vector<service::GameParts>& games = cli::built_in_games();
  const wire::GameCodec& codec =
      *std::ranges::find(games, wire::game_name_of(*level.message), &service::GameParts::name)
           ->codec;
  const rules::Puzzle puzzle = codec.puzzle_from(*level.message).value();
  const auto stored = [&](const v1::Move& move) {
    const rules::Verdict verdict = rules::judge(puzzle, codec.try_from(move).value(), true);
    return StoredMove{move.SerializeAsString(), codec.to_message(verdict).SerializeAsString(),
                      verdict.percent};
  };
  const Crib::Answers& answers = *crib_->answers_to(level.message->id());
  level.win = stored(answers.win.message);
  level.miss = stored(answers.miss.message);
}

}  // namespace stonecutter::bench
