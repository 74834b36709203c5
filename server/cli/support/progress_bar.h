#pragma once

#include <cstddef>
#include <mutex>
#include <string>

namespace stonecutter::cli {

// A bar on standard error, if that is a terminal, which is wiped when it goes. Any thread may
// call it.
class ProgressBar {
 public:
  ProgressBar(std::string label, std::size_t total);
  ~ProgressBar();

  void advance(std::size_t steps = 1);

 private:
  std::string label_;
  std::size_t total_;
  bool visible_;
  std::mutex mutex_;
  std::size_t done_ = 0;
};

}  // namespace stonecutter::cli
