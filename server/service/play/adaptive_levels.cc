#include "service/play/adaptive_levels.h"

#include "learning/learner.h"
#include "service/play/level_sources.h"

namespace stonecutter::service {

void AdaptiveLevels::note_move(const ProgressRecord& progress, int difficulty,
                               const rules::PlayedTurn& played) {
  if (played.event == rules::Event::kRestart) return;
  unlearned_.update(progress.key, [&](std::vector<FirstMove>& moves) {
    if (std::ranges::count(moves, progress.level, &FirstMove::level) > 0) return;
    if (moves.size() == kMostUnlearnedMoves) moves.erase(moves.begin());
    moves.push_back(
        {progress.level, difficulty, played.verdict ? played.verdict->percent : 0, played.event});
  });
}

Task<> AdaptiveLevels::deal(const ModeTerms& mode, ProgressRecord& progress) {
  const double handicap = handicap_of(games_->find(progress.key.game), mode.format);
  const rules::Window window =
      learning::window_for(co_await skill_of(progress.key, handicap),
                           mode.playlist->definition.adaptive().win_chance(), handicap);
  deal_from_catalogue(progress, co_await index_->deal(progress.key.game, window, progress.recent));
}

Task<learning::Skill> AdaptiveLevels::skill_of(ProgressKey key, double handicap) {
  const std::vector<FirstMove> moves = unlearned_.get(key).value_or(std::vector<FirstMove>());
  Learned stored{.players = {{{key.player, key.game}, {}}}};
  for (const FirstMove& move : moves) stored.subjects(key.player, key.game, move.level);
  stored = co_await store_->learned(std::move(stored));

  unlearned_.update(key, [&](std::vector<FirstMove>& kept) {
    std::erase_if(kept, [&](const FirstMove& move) {
      return stored.meetings[{key.player, move.level}].moves > 0;
    });
  });
  for (const auto& [level, difficulty, percent, event] : moves) {
    learning::learn({.event = event, .percent = percent, .rated = difficulty, .handicap = handicap},
                    stored.subjects(key.player, key.game, level));
  }
  co_return stored.players[{key.player, key.game}].skill;
}

}  // namespace stonecutter::service
