#pragma once

#include <cstddef>
#include <functional>

namespace stonecutter::levels {

// Calls `work` once for each index below `count`, on up to `threads` threads (0: one a core), and
// returns when all are done. If calls throw, no more are started, and the exception of the lowest
// index is rethrown.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t)>& work);

}  // namespace stonecutter::levels
