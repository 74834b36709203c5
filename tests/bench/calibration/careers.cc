#include "bench/calibration/careers.h"

#include "levels/play/tactics.h"
#include "rules/run/turn.h"
#include "support/built_in_tools.h"

namespace stonecutter::bench {

Arcade::Arcade(std::span<const levels::ProvedLevel> stock) : stock_(stock) {
  std::vector<service::LevelEntry> entries;
  for (const levels::ProvedLevel& level : stock) {
    entries.push_back({.number = static_cast<service::LevelNumber>(entries.size()),
                       .difficulty = level.rating.difficulty});
    views_.push_back(test::tools_of(level.puzzle).player_view(level.puzzle));
  }
  shelf_.apply(entries);
}

Career Arcade::career(const levels::Skill& skill, std::size_t length, levels::Random random) const {
  Career career;
  rules::RunState state;
  std::vector<service::LevelNumber> recent;
  while (career.size() < length) {
    const auto number =
        shelf_.deal(rules::window_after(state.levels_beaten), recent, random).level.value();
    service::note_dealt(number, recent);
    const levels::ProvedLevel& level = stock_[static_cast<std::size_t>(number)];
    Visit& visit = career.emplace_back(Visit{number, level.rating.difficulty, state.levels_beaten});
    levels::SimulatedPlayer player(*views_[static_cast<std::size_t>(number)], skill,
                                   levels::Random(random.bits()));
    rules::Step step;
    for (int misses = 0; !step.deals_level; ++misses) {
      const auto command = levels::choose_command(state, misses, random);
      const rules::Move move = command ? rules::Move(*command) : player.next_try();
      const rules::PlayedTurn played = rules::play_turn(
          {rules::kEndlessFormat, state, level.puzzle, visit.difficulty, move, level.solution});
      if (played.illegal) throw std::runtime_error(played.illegal->fault.describe());
      step = played.step;
      state = step.next;
      visit.lost = visit.lost || state.phase == rules::Phase::kOver;
    }
  }
  return career;
}

}  // namespace stonecutter::bench
