#pragma once

#include "bench/load/rig.h"

// The trials of a server's speed: see docs/performance.md.
namespace stonecutter::bench {

// Long enough for several checkpoints.
inline constexpr Seconds kLongTrial{6};

// These three give calls a second, flat out.
Trial moving(Rig& rig, Protocol protocol);
Trial reading_boards(Rig& rig, bool around_a_player);
Trial checking_moves(Rig& rig);

// Restarts the server with its generator at work.
void start_generator(Rig& rig);
// The p99 of moves at a fixed rate, in milliseconds. It fails unless levels were made meanwhile.
Trial moving_at_rate(Rig& rig, Protocol protocol, double rate);

// The median time that the disk takes to write a page in place and sync it.
void print_sync_time();

}  // namespace stonecutter::bench
