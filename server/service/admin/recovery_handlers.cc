#include "service/admin/recovery_handlers.h"

#include <algorithm>

#include "service/players/audit_log.h"
#include "service/players/link_codes.h"

namespace stonecutter::service {

Task<v1::AdminServiceCreateLinkCodeResponse> RecoveryHandlers::create_link_code(
    const Caller& caller, const v1::AdminServiceCreateLinkCodeRequest& request) {
  const Id player = (co_await profiles_->named_player(request.player_id())).id;
  v1::AdminServiceCreateLinkCodeResponse response;
  if (!co_await commit_audited(
          context_, caller,
          {.action = "CreateLinkCode", .player = player, .reason = request.reason()},
          {new_link_code(player, context_.clock.now(), kOperatorsLinkCodeLifetime, response)}))
    throw contended();
  co_return response;
}

Task<v1::UnlinkDeviceResponse> RecoveryHandlers::unlink_device(
    const Caller& caller, const v1::UnlinkDeviceRequest& request) {
  const Id player = (co_await profiles_->named_player(request.player_id())).id;
  const std::vector<DeviceRecord> devices = co_await store_->devices(player);
  const auto device = std::ranges::find(devices, parse_id(request.device_id()), &DeviceRecord::id);
  if (device == devices.end())
    throw Refusal(Reason::kNotFound,
                  rules::Fault{"deviceId", "is not one of this player's devices"});
  std::vector<Write> writes;
  if (device->identity) writes.emplace_back(carry_overs_->on_leaving(player, devices));
  writes.emplace_back(RemoveDevice{player, device->id, context_.clock.now()});
  const std::string detail =
      (device->identity ? "the identity " : "the device ") + format_id(device->id);
  if (!co_await commit_audited(context_, caller,
                               {{}, "UnlinkDevice", player, kNoId, detail, request.reason()},
                               std::move(writes)))
    throw contended();
  co_return v1::UnlinkDeviceResponse();
}

}  // namespace stonecutter::service
