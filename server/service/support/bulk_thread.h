#pragma once

#include <cstddef>
#include <optional>

namespace stonecutter::service {

// Set on each of the threads that do bulk work, and below kBulkThreads. Unlike any other thread
// that runs tasks, such a one may block, so the store reads on it rather than on the threads that
// play needs.
inline thread_local std::optional<std::size_t> this_bulk_thread;

}  // namespace stonecutter::service
