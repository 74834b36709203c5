#pragma once

#include <vector>

#include "service/catalogue/learned_index.h"
#include "service/limits.h"
#include "service/play/play_mode.h"
#include "service/play/progress_key.h"
#include "service/support/cache.h"

namespace stonecutter::service {

// Levels of the catalogue that the player has a playlist's chosen chance of winning at once. The
// learner is a moment behind, or hours after an upgrade, so their latest results are added here to
// the skill that it has stored.
class AdaptiveLevels final : public LevelSource {
 public:
  AdaptiveLevels(const Games& games, LearningStore& store, LearnedIndex& index)
      : games_(&games), store_(&store), index_(&index) {}

  void note_move(const ProgressRecord& progress, int difficulty,
                 const rules::PlayedTurn& played) override;
  Task<> deal(const ModeTerms& mode, ProgressRecord& progress) override;

 private:
  struct FirstMove {
    LevelNumber level = 0;
    int difficulty = 0;
    int percent = 0;
    rules::Event event = rules::Event::kMiss;
  };

  Task<learning::Skill> skill_of(ProgressKey key, double handicap);

  const Games* games_;
  LearningStore* store_;
  LearnedIndex* index_;
  // Those that this server has taken and the learner may not have seen, oldest first.
  Cache<ProgressKey, std::vector<FirstMove>, ProgressKeyHash> unlearned_{kAdaptivePlayersCached};
};

}  // namespace stonecutter::service
