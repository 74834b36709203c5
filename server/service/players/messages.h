#pragma once

#include "service/api/fields.h"
#include "service/ports/play_store.h"
#include "service/views/restrictions.h"
#include "stonecutter/v1/player_service.pb.h"

// What a player, and an operator, is shown of an account.
namespace stonecutter::service {

inline v1::Player to_message(const PlayerRecord& player, const Restrictions& restrictions) {
  v1::Player message;
  message.set_id(format_id(player.id));
  message.set_display_name(player.display_name);
  *message.mutable_create_time() = timestamp_of(player.created);
  message.set_banned(restrictions.of(player.id).banned);
  message.set_subject(player.subject);
  return message;
}

inline v1::Device to_message(const DeviceRecord& device) {
  v1::Device message;
  message.set_id(format_id(device.id));
  *message.mutable_create_time() = timestamp_of(device.created);
  message.set_kind(device.identity ? v1::DEVICE_KIND_IDENTITY : v1::DEVICE_KIND_SECRET);
  return message;
}

inline v1::RunFlag flag_of(const RunRecord& run) {
  v1::RunFlag flag;
  flag.set_run_id(format_id(run.id));
  flag.set_evidence(run.flag);
  return flag;
}

}  // namespace stonecutter::service
