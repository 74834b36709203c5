#pragma once

#include <cstdint>
#include <string>

#include "service/ports/clock.h"
#include "service/ports/view_update.h"

// Operators' named tokens. They are only ever read through the feed.
namespace stonecutter::service {

// The numbers are stored and sent: they never change.
enum class AdminRole : std::uint8_t { kFull = 1, kSupport = 2 };

struct AdminTokenRecord {
  std::string name;
  AdminRole role = AdminRole::kSupport;
  std::string token_hash;
  Time created;
};

// Holds if the name is new, and there is room for another.
struct AddAdminToken {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  AdminTokenRecord token;
};

// Holds if there is one of this name.
struct RemoveAdminToken {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kAtOnce;
  std::string name;
};

}  // namespace stonecutter::service
