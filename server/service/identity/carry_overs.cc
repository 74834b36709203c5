#include "service/identity/carry_overs.h"

#include <algorithm>

namespace stonecutter::service {

using evidence::kMostClockChange;
using namespace std::chrono_literals;

KeepForIdentity CarryOvers::on_leaving(Id player, const std::vector<DeviceRecord>& devices) const {
  const auto identity = std::ranges::find(devices, true, &DeviceRecord::identity);
  if (identity == devices.end()) return {player};
  const Time now = context_.clock.now();
  KeepForIdentity keep{player, identity->id, context_.keys.keyed_hash(identity->secret_hash),
                       now + keep_bans_};
  const Time earliest = context_.clock.earliest();
  for (const PlayMode& mode : modes_->current(earliest)) {
    if (!mode.limits_runs() || (mode.playlist && mode.playlist->record.periods_opened == 0))
      continue;
    const Schedule& schedule = mode.schedule;
    const Day day = schedule.day_at(earliest);
    // A playlist's last period may yet be given a later end, and its next be longer than this one.
    const Time end = schedule.repeats()
                         ? schedule.start_after(day) + (mode.playlist ? kMostClockChange : 0h)
                         : schedule.end();
    keep.periods.push_back({mode.id, day, end});
  }
  return keep;
}

CarryOver CarryOvers::on_arriving(const DeviceRecord& identity) const {
  return {identity.player, context_.keys.keyed_hash(identity.secret_hash),
          context_.clock.earliest()};
}

Task<bool> CarryOvers::forget_expired() {
  const Time now = context_.clock.earliest();
  if (!co_await store_->has_identities_to_forget(now)) co_return false;
  co_return co_await context_.feed.commit({ForgetIdentities{now}});
}

}  // namespace stonecutter::service
