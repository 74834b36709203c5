#include "service/support/ids.h"

#include <charconv>
#include <cstring>

#include <fmt/core.h>

#include "evidence/crypto.h"

namespace stonecutter::service {

Id new_id() {
  std::uint64_t bits = 0;
  while (bits >> 1 == 0)
    std::memcpy(&bits, evidence::random_bytes(sizeof bits).data(), sizeof bits);
  return static_cast<Id>(bits >> 1);
}

std::string format_id(Id id) { return id == kNoId ? "" : fmt::format("{:016x}", id); }

std::optional<Id> parse_id(std::string_view text) {
  Id id = kNoId;
  std::from_chars(text.begin(), text.end(), id, 16);
  return id > 0 && format_id(id) == text ? std::optional(id) : std::nullopt;
}

}  // namespace stonecutter::service
