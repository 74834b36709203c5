#include "service/races/race_broadcast.h"

#include <utility>

#include "service/limits.h"
#include "service/support/refusal.h"
#include "telemetry/metrics.h"

namespace stonecutter::service {

RaceBroadcast::Watch::Watch(RaceBroadcast& broadcast, Id race, Id player, AsyncEvent& wake_up)
    : broadcast_(&broadcast), race_(race), player_(player), wake_up_(&wake_up) {
  const std::scoped_lock lock(broadcast_->mutex_);
  int& own = broadcast_->watches_by_player_[player];
  if (own == kMostWatchesByPlayer) {
    throw Refusal(Reason::kTooManyStreams,
                  "a player may watch on " + std::to_string(own) +
                      " streams at once; close one, or poll GetRace",
                  std::chrono::seconds(5));
  }
  ++own;
  broadcast_->by_race_[race].watches.insert(this);
  telemetry::set_race_watchers(++broadcast_->watches_);
}

RaceBroadcast::Watch::~Watch() {
  const std::scoped_lock lock(broadcast_->mutex_);
  if (--broadcast_->watches_by_player_[player_] == 0) broadcast_->watches_by_player_.erase(player_);
  auto& watches = broadcast_->by_race_[race_].watches;
  watches.erase(this);
  if (watches.empty()) broadcast_->by_race_.erase(race_);
  telemetry::set_race_watchers(--broadcast_->watches_);
}

std::optional<std::vector<RaceEventRecord>> RaceBroadcast::Watch::events_after(int number) {
  const std::scoped_lock lock(broadcast_->mutex_);
  if (std::exchange(missed_some_, false)) return std::nullopt;
  const auto& latest = broadcast_->by_race_[race_].latest;
  if (latest.empty() || latest.back().number <= number) return std::vector<RaceEventRecord>();
  if (latest.front().number > number + 1) return std::nullopt;
  return std::vector(latest.end() - (latest.back().number - number), latest.end());
}

void RaceBroadcast::apply(const Changes& changes) {
  if (changes.is_snapshot) wake_all();
  publish(changes.race_events);
}

void RaceBroadcast::publish(std::span<const RaceEventRecord> events) {
  for (const RaceEventRecord& event : events) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_race_.find(event.race);
    if (found == by_race_.end()) continue;
    auto& [watches, latest] = found->second;
    const int last = latest.empty() ? 0 : latest.back().number;
    if (event.number <= last) continue;
    if (event.number > last + 1) latest.clear();
    if (latest.size() == kRaceEventsKept) latest.pop_front();
    latest.push_back(event);
    for (Watch* watch : watches) watch->wake_up_->notify();
  }
}

void RaceBroadcast::stop() {
  stopping_ = true;
  wake_all();
}

void RaceBroadcast::wake_all() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [race, audience] : by_race_) {
    for (Watch* watch : audience.watches) {
      watch->missed_some_ = true;
      watch->wake_up_->notify();
    }
  }
}

}  // namespace stonecutter::service
