#include "service/views/schedule.h"

#include <algorithm>

#include <absl/strings/ascii.h>

namespace stonecutter::service {
namespace {

using std::chrono::seconds;

// What the zone's clock shows, as if that were UTC.
Time local_time(Time time, absl::TimeZone zone) {
  return time + seconds(zone.At(absl::FromUnixMillis(time.time_since_epoch().count())).offset);
}

Time time_shown(Time local, absl::TimeZone zone) {
  const auto whole = std::chrono::floor<seconds>(local);
  const absl::Time time =
      absl::FromCivil(absl::CivilSecond() + whole.time_since_epoch().count(), zone);
  return Time(Time::duration(absl::ToUnixMillis(time))) + (local - whole);
}

}  // namespace

// The library would also take a path, or "localtime", which differs from one machine to the next.
std::optional<absl::TimeZone> find_time_zone(const std::string& name) {
  constexpr std::size_t kLongestZoneName = 64;
  const auto fits = [](unsigned char letter) {
    return absl::ascii_isalnum(letter) || letter == '/' || letter == '_' || letter == '-' ||
           letter == '+';
  };
  absl::TimeZone zone;
  if (name.empty() || name.size() > kLongestZoneName ||
      !absl::ascii_isupper(static_cast<unsigned char>(name.front())) ||
      !std::ranges::all_of(name, fits) || !absl::LoadTimeZone(name, &zone))
    return std::nullopt;
  return zone;
}

Schedule::Schedule(Time start, Time end, std::chrono::days length, absl::TimeZone zone)
    : start_(start),
      end_(end),
      length_(length),
      zone_(zone),
      first_day_(evidence::day_of(local_time(start, zone))),
      time_of_day_(local_time(start, zone) - first_day_) {}

std::vector<PinnedStart> Schedule::starts_through(int number) const {
  std::vector<PinnedStart> starts =
      pinned_ ? *pinned_ : std::vector{PinnedStart{first_day_, start_ - first_day_}};
  for (Day day = pinned_ ? last_pinned_ : first_day_; day < day_of(number);) {
    day += length_;
    if (const Time::duration offset = start_of(day) - day; offset != starts.back().offset)
      starts.push_back({day, offset});
  }
  return starts;
}

void Schedule::pin(std::vector<PinnedStart> starts, int through) {
  if (starts.empty()) return;
  first_day_ = starts.front().from;
  time_of_day_ = local_time(start_, zone_) - first_day_;
  last_pinned_ = day_of(through);
  pinned_ = std::make_shared<const std::vector<PinnedStart>>(std::move(starts));
}

Day Schedule::day_at(Time time) const {
  time = std::min(time, end_ - Time::duration(1));
  if (!repeats() || time <= start_) return first_day_;
  // A clock that is put back may show the day before again, so the search begins a period later.
  Day day = day_of(number_of(evidence::day_of(local_time(time, zone_))) + 1);
  while (start_of(day) > time) day -= length_;
  return day;
}

bool Schedule::has_period(Day day) const {
  return day >= first_day_ && day == day_of(number_of(day)) && start_of(day) < end_;
}

Time Schedule::start_of(Day day) const {
  if (day <= first_day_) return start_;
  if (!pinned_ || day > last_pinned_) return time_shown(day + time_of_day_, zone_);
  return day + std::prev(std::ranges::upper_bound(*pinned_, day, {}, &PinnedStart::from))->offset;
}

Time Schedule::end_of(Day day) const { return std::min(end_, start_after(day)); }

Time Schedule::start_after(Day day) const {
  return repeats() ? start_of(day + length_) : Time::max();
}

int Schedule::number_of(Day day) const {
  return repeats() ? static_cast<int>((day - first_day_) / length_) : 0;
}

}  // namespace stonecutter::service
