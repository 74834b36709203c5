#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stonecutter::evidence {

// Of a player, a device or a run.
using Id = std::int64_t;
inline constexpr Id kNoId = 0;

// Random and positive, so that replicas need no counter and ids give away no totals.
Id new_id();

// Sixteen hexadecimal digits. kNoId is the empty text, and any other text is kNoId.
std::string format_id(Id id);
Id parse_id(std::string_view text);

}  // namespace stonecutter::evidence
