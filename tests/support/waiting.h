#pragma once

#include <chrono>
#include <stdexcept>
#include <thread>

namespace stonecutter::test {

// For what another process or thread does in its own time, and says nothing of. It throws after
// two minutes, which only a hang takes.
void wait_until(const auto& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("it never happened");
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace stonecutter::test
