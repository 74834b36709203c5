#include "service/play/level_sources.h"

#include "service/limits.h"
#include "service/support/invariant.h"
#include "service/support/refusal.h"

namespace stonecutter::service {
namespace {

rules::Window rising_window(const ModeTerms& mode, const ProgressRecord& progress) {
  return (mode.playlist ? window_from(mode.playlist->definition.window()) : rules::RisingWindow())
      .after(progress.state.levels_beaten);
}

}  // namespace

Task<> CatalogueWindow::deal(const ModeTerms& mode, ProgressRecord& progress) {
  co_return deal_from_catalogue(
      progress,
      catalogue_->deal(progress.key.game, rising_window(mode, progress), progress.recent));
}

Task<> LearnedWindow::deal(const ModeTerms& mode, ProgressRecord& progress) {
  deal_from_catalogue(
      progress,
      co_await index_->deal(progress.key.game, rising_window(mode, progress), progress.recent));
}

Task<> DailyList::deal(const ModeTerms&, ProgressRecord& progress) {
  deal_in_order(progress, co_await sets_->levels(progress.key.game, progress.day));
}

Task<> PlaylistList::deal(const ModeTerms& mode, ProgressRecord& progress) {
  progress.level =
      co_await periods_->level_at(*mode.playlist, progress.day, progress.state.place());
}

void deal_from_catalogue(ProgressRecord& progress, std::optional<LevelNumber> dealt) {
  if (!dealt && progress.recent.empty()) throw catalogue_empty();
  // With every level retired, the player keeps the one they have rather than lose a move.
  progress.level = dealt.value_or(progress.level);
  note_dealt(progress.level, progress.recent);
  progress.latest_levels = (progress.latest_levels + 1) % kDealsBetweenRewrites;
}

void deal_in_order(ProgressRecord& progress, std::span<const LevelNumber> levels) {
  const auto place = static_cast<std::size_t>(progress.state.place());
  invariant(place < levels.size(), "a list has as many levels as its format has");
  progress.level = levels[place];
}

}  // namespace stonecutter::service
