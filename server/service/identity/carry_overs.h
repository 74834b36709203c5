#pragma once

#include <chrono>
#include <vector>

#include "service/play/play_modes.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// Keeps an identity from shedding a ban, or getting more runs in a period, by leaving its player
// and coming back as another. Any thread may call it.
class CarryOvers {
 public:
  CarryOvers(const HandlerContext& context, CarryOverStore& store, const PlayModes& modes,
             int keep_bans_days)
      : context_(context), store_(&store), modes_(&modes), keep_bans_(keep_bans_days) {}

  // For a player with these devices, who is about to lose the identity among them, if any.
  [[nodiscard]] KeepForIdentity on_leaving(Id player,
                                           const std::vector<DeviceRecord>& devices) const;
  // For an identity that is being added.
  [[nodiscard]] CarryOver on_arriving(const DeviceRecord& identity) const;

  // Removes a slice of what has expired. False if there was none.
  Task<bool> forget_expired();

 private:
  HandlerContext context_;
  CarryOverStore* store_;
  const PlayModes* modes_;
  std::chrono::days keep_bans_;
};

}  // namespace stonecutter::service
