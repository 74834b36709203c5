#include "service/play/level_sources.h"

#include "service/support/invariant.h"
#include "service/support/refusal.h"

namespace stonecutter::service {

Task<> CatalogueWindow::deal(const ModeTerms& mode, ProgressRecord& progress) {
  const rules::RisingWindow window =
      mode.playlist ? window_from(mode.playlist->definition.window()) : rules::RisingWindow();
  const auto dealt = catalogue_->deal(progress.key.game, window.after(progress.state.levels_beaten),
                                      progress.recent);
  if (!dealt && progress.recent.empty()) throw catalogue_empty();
  // With every level retired, the player keeps the one they have rather than lose a move.
  progress.level = dealt.value_or(progress.level);
  note_dealt(progress.level, progress.recent);
  co_return;
}

Task<> DailyList::deal(const ModeTerms&, ProgressRecord& progress) {
  deal_in_order(progress, co_await sets_->levels(progress.key.game, progress.day));
}

Task<> PlaylistList::deal(const ModeTerms& mode, ProgressRecord& progress) {
  progress.level =
      co_await periods_->level_at(*mode.playlist, progress.day, progress.state.place());
}

void deal_in_order(ProgressRecord& progress, std::span<const LevelNumber> levels) {
  const auto place = static_cast<std::size_t>(progress.state.place());
  invariant(place < levels.size(), "a list has as many levels as its format has");
  progress.level = levels[place];
}

}  // namespace stonecutter::service
