#pragma once

#include <chrono>

#include "service/support/short_codes.h"

namespace stonecutter::service {

// Fifty random bits.
inline std::string new_link_code() { return new_short_code(10).insert(5, "-"); }

inline std::string link_code_hash(std::string_view typed) {
  return evidence::sha256("stonecutter.link:" + tidy_short_code(typed));
}

}  // namespace stonecutter::service
