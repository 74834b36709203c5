#include "service/chores/playlist_upkeep.h"

#include "service/support/refusal.h"
#include "telemetry/log.h"

namespace stonecutter::service {

constexpr std::chrono::minutes kRestAfterFailure{1};

Task<bool> PlaylistUpkeep::make_next_ready() {
  if (!store_->is_leader()) co_return false;
  const Time now = context_.clock.earliest();
  for (const Playlists::Shared& playlist : context_.playlists.not_ended(now)) {
    if (!playlist->definition.has_fresh() || playlist->lacks_zone ||
        context_.games.find(playlist->record.game) == nullptr)
      continue;
    const int current = playlist->schedule.number_of(playlist->current_day(now));
    const int last = playlist->schedule.repeats() && playlist->is_open(now) ? current + 1 : current;
    const std::pair state(playlist->record.revision, last);
    Visit& visit = visits_[playlist->record.number];
    if (visit.revision_and_period == state && context_.clock.elapsed() < visit.next_due) continue;
    visit = {state, context_.clock.elapsed() + kRestAfterFailure};
    co_await make_ready(*playlist, current, visit);
    co_return true;
  }
  co_return false;
}

Task<> PlaylistUpkeep::make_ready(const Playlist& playlist, int current, Visit& visit) {
  try {
    for (int period = current; period <= visit.revision_and_period.second; ++period)
      co_await levels_->make_ready(playlist.record.number, period, FreshLevels::Urgency::kAhead);
  } catch (const Refusal& refusal) {
    if (refusal.reason() == Reason::kShuttingDown) throw;
    telemetry::log(telemetry::Severity::kWarning, "a playlist's next levels are not ready",
                   {{"playlist", playlist.record.name}, {"cause", refusal.what()}});
    co_return;
  }
  visit.next_due = std::chrono::milliseconds::max();
}

}  // namespace stonecutter::service
