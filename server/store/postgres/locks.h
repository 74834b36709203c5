#pragma once

#include <cstdint>

namespace stonecutter::store::postgres {

// Advisory locks, each taken with hashtext(current_schema()) as its first key, so that deployments
// in different schemas keep apart. A player's or a race's lock has its id as its only key.
enum class Lock : std::uint8_t { kMigration = 1, kLeader = 2, kFeed = 3 };

inline constexpr const char* kTakeLock =
    "SELECT pg_advisory_xact_lock(hashtext(current_schema()), ?1::integer)";

// How long a statement waits for a lock. Another replica's commit may hold one for a while.
inline constexpr const char* kUsualLockWait = "3s";

}  // namespace stonecutter::store::postgres
