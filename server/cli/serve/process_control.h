#pragma once

#include <chrono>
#include <csignal>
#include <stop_token>

// What `serve` does to its whole process: its limits, its signals and its ways out.
namespace stonecutter::cli {

// Every connection takes a descriptor, and the usual soft limit is only 1,024.
void raise_descriptor_limit();

// A disk or a database that hangs cannot be interrupted. Leaving without it is as safe as a crash.
void exit_anyway_after(std::chrono::seconds time);

// Once the store is closed, nothing that is still being worked out could be kept.
void exit_well_after(std::chrono::seconds time);

// Threads inherit the mask, so the signals that are returned are left to be waited for.
sigset_t take_over_signals();

// A start may wait long for a game program, a lock or a migration, and none can be interrupted.
// Leaving in the middle is as safe as a crash.
void exit_on_signal_until(const std::stop_token& started, sigset_t stopping);

}  // namespace stonecutter::cli
