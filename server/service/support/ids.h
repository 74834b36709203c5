#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "service/ports/records.h"

namespace stonecutter::service {

// Random and positive, so that replicas need no counter and ids give away no totals.
Id new_id();

// Sixteen hexadecimal digits, and nothing for kNoId.
std::string format_id(Id id);
std::optional<Id> parse_id(std::string_view text);

}  // namespace stonecutter::service
