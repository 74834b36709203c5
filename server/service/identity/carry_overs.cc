#include "service/identity/carry_overs.h"

#include <algorithm>

namespace stonecutter::service {

KeepForIdentity CarryOvers::on_leaving(Id player, const std::vector<DeviceRecord>& devices) const {
  const auto identity = std::ranges::find(devices, true, &DeviceRecord::identity);
  if (identity == devices.end()) return {player};
  const Time now = context_.clock.now();
  KeepForIdentity keep{player, identity->id, context_.keys.keyed_hash(identity->secret_hash),
                       now + keep_bans_};
  for (const PlayMode& mode : modes_) {
    const Day start = mode.period.start_at(context_.clock.earliest());
    if (const Time end = mode.period.end_of(start); end != Time::max())
      keep.periods.push_back({mode.mode, start, end});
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
