#pragma once

#include "service/catalogue/catalogue.h"
#include "service/catalogue/daily_sets.h"
#include "service/catalogue/learned_index.h"
#include "service/play/play_mode.h"
#include "service/playlists/period_levels.h"

namespace stonecutter::service {

// Any level of the catalogue that the player has not seen lately, from a window that rises as the
// run goes on.
class CatalogueWindow final : public LevelSource {
 public:
  explicit CatalogueWindow(Catalogue& catalogue) : catalogue_(&catalogue) {}

  Task<> deal(const ModeTerms& mode, ProgressRecord& progress) override;

 private:
  Catalogue* catalogue_;
};

// The same, by learned difficulty.
class LearnedWindow final : public LevelSource {
 public:
  explicit LearnedWindow(LearnedIndex& index) : index_(&index) {}

  Task<> deal(const ModeTerms& mode, ProgressRecord& progress) override;

 private:
  LearnedIndex* index_;
};

// The day's own levels, in order.
class DailyList final : public LevelSource {
 public:
  explicit DailyList(DailySets& sets) : sets_(&sets) {}

  Task<> deal(const ModeTerms& mode, ProgressRecord& progress) override;

 private:
  DailySets* sets_;
};

// A playlist's levels for the period, in order.
class PlaylistList final : public LevelSource {
 public:
  explicit PlaylistList(PeriodLevels& periods) : periods_(&periods) {}

  Task<> deal(const ModeTerms& mode, ProgressRecord& progress) override;

 private:
  PeriodLevels* periods_;
};

// For any source that draws on the catalogue, which may have had no level to give.
void deal_from_catalogue(ProgressRecord& progress, std::optional<LevelNumber> dealt);

// For any source that is a list.
void deal_in_order(ProgressRecord& progress, std::span<const LevelNumber> levels);

}  // namespace stonecutter::service
