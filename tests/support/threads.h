#pragma once

#include <future>
#include <latch>
#include <vector>

namespace stonecutter::test {

// Calls `work(0)` to `work(count - 1)`, each on its own thread, all let go at the same moment.
auto all_at_once(int count, const auto& work) {
  using Result = decltype(work(0));
  std::latch start(count);
  std::vector<std::future<Result>> pending;
  pending.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    pending.push_back(std::async(std::launch::async, [&, i] {
      start.arrive_and_wait();
      return work(i);
    }));
  }
  std::vector<Result> results;
  results.reserve(pending.size());
  for (auto& result : pending) results.push_back(result.get());
  return results;
}

}  // namespace stonecutter::test
