#pragma once

#include <chrono>

#include "service/api/fields.h"
#include "service/ports/player_store.h"
#include "service/support/short_codes.h"

namespace stonecutter::service {

inline std::string link_code_hash(std::string_view typed) {
  return evidence::sha256("stonecutter.link:" + tidy_short_code(typed));
}

// Puts a new code of fifty random bits into the reply, and returns the write that makes it work.
SetLinkCode new_link_code(Id player, Time now, std::chrono::minutes lifetime, auto& response) {
  response.set_link_code(new_short_code(10).insert(5, "-"));
  *response.mutable_expire_time() = timestamp_of(now + lifetime);
  return {player, link_code_hash(response.link_code()), now + lifetime, now};
}

}  // namespace stonecutter::service
