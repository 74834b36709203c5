#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <absl/time/time.h>

#include "service/ports/playlist_writes.h"

namespace stonecutter::service {

// From the system's tzdata, by a name such as Asia/Tokyo.
std::optional<absl::TimeZone> find_time_zone(const std::string& name);

// When a mode's periods begin and end. A period is known by its first day in the schedule's zone,
// or by its number, from 0.
class Schedule {
 public:
  // One period, for ever.
  Schedule() = default;
  // With a `length`, periods turn whenever the zone's clock shows the time that it did at `start`.
  // Where it shows that twice, it is the first time; where it jumps over it, it is at the jump.
  Schedule(Time start, Time end, std::chrono::days length, absl::TimeZone zone = {});

  // The starts of the periods up to this number, as they are now. Only a change of offset takes
  // room.
  [[nodiscard]] std::vector<PinnedStart> starts_through(int number) const;
  // Goes by what that gave, whatever the zone says now.
  void pin(std::vector<PinnedStart> starts, int through);

  [[nodiscard]] Time start() const { return start_; }
  // Time::max() if there is none. It may cut the last period short.
  [[nodiscard]] Time end() const { return end_; }
  [[nodiscard]] bool repeats() const { return length_.count() > 0; }

  // Before the start it is the first period, and after the end the last.
  [[nodiscard]] Day day_at(Time time) const;
  [[nodiscard]] bool has_period(Day day) const;
  [[nodiscard]] Time start_of(Day day) const;
  [[nodiscard]] Time end_of(Day day) const;
  // As it would be with no end.
  [[nodiscard]] Time start_after(Day day) const;

  [[nodiscard]] int number_of(Day day) const;
  [[nodiscard]] Day day_of(int number) const { return first_day_ + (number * length_); }

 private:
  Time start_;
  Time end_ = Time::max();
  std::chrono::days length_{};
  absl::TimeZone zone_;
  Day first_day_;
  std::shared_ptr<const std::vector<PinnedStart>> pinned_;  // Every call copies a schedule.
  Day last_pinned_;
  Time::duration time_of_day_{};
};

}  // namespace stonecutter::service
