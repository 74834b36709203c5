#pragma once

#include <cstdint>

namespace stonecutter::service {

// When the views in memory show a write. Each write says which, as its kViewUpdate, so that whoever
// commits need not know. A write that any view shows adds to the feed of changes.
enum class ViewUpdate : std::uint8_t {
  kNever,
  kOnNextRead,  // For what comes too often to read the feed each time: see
                // Feed::catch_up_if_behind.
  kAtOnce,      // By the time that the commit returns.
};

}  // namespace stonecutter::service
