#include "bench/calibration/careers.h"

#include "levels/play/tactics.h"

namespace stonecutter::bench {

Arcade::Arcade(std::span<const levels::ProvedLevel> stock) : stock_(stock) {
  std::vector<service::LevelEntry> entries;
  for (const levels::ProvedLevel& level : stock) {
    entries.push_back({.number = static_cast<service::LevelNumber>(entries.size()),
                       .difficulty = level.rating.difficulty});
    challenges_.push_back(levels::workshop_of(level.puzzle).view(level.puzzle));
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
    levels::SimulatedPlayer player(*challenges_[static_cast<std::size_t>(number)], skill,
                                   levels::Random(random.bits()));
    rules::Step step;
    for (int misses = 0; !step.deals_level; ++misses) {
      const auto command = levels::choose_command(state, misses, random);
      step = rules::step(rules::Mode::kEndless, state,
                         command
                             ? rules::event_of(*command)
                             : rules::event_of(rules::judge(level.puzzle, player.next_try(), true)),
                         visit.difficulty);
      state = step.next;
      visit.lost = visit.lost || state.phase == rules::Phase::kOver;
    }
  }
  return career;
}

}  // namespace stonecutter::bench
