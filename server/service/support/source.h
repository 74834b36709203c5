#pragma once

#include <cstdint>

namespace stonecutter::service {

// Whom work is done for, so that it can be shared out fairly: a hash of a client's address.
// NOLINTNEXTLINE(performance-enum-size): every other value is a hash
enum class Source : std::uint64_t { kServer = 0 };

}  // namespace stonecutter::service
