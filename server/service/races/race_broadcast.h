#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "service/support/async_event.h"
#include "service/views/feed.h"

namespace stonecutter::service {

// Tells watchers of their race's new events. A watcher is only a place in the events, so a slow one
// costs no memory: it reads from the store what is no longer kept here. Any thread may call it.
class RaceBroadcast final : public View {
 public:
  class Watch {
   public:
    // `wake_up` is notified when there may be new events. Throws a Refusal if the player has too
    // many watches already.
    Watch(RaceBroadcast& broadcast, Id race, Id player, AsyncEvent& wake_up);
    ~Watch();
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

    // Those published since the watch began, or nothing if some may be missing.
    [[nodiscard]] std::optional<std::vector<RaceEventRecord>> events_after(int number);

   private:
    friend RaceBroadcast;

    RaceBroadcast* broadcast_;
    Id race_;
    Id player_;
    AsyncEvent* wake_up_;
    bool missed_some_ = false;
  };

  void apply(const Changes& changes) override;
  // They must have been committed. They may come twice, and out of order.
  void publish(std::span<const RaceEventRecord> events);

  // Wakes every watcher.
  void stop();
  [[nodiscard]] bool is_stopping() const { return stopping_; }

 private:
  void wake_all();

  struct Audience {
    std::set<Watch*> watches;
    std::deque<RaceEventRecord> latest;  // With no gap.
  };

  std::mutex mutex_;
  std::map<Id, Audience> by_race_;
  std::map<Id, int> watches_by_player_;
  std::int64_t watches_ = 0;
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
