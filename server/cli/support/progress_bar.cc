#include "cli/support/progress_bar.h"

#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/core.h>
#include <unistd.h>

namespace stonecutter::cli {

constexpr std::size_t kWidth = 30;
constexpr const char* kWipeLine = "\r\x1b[K";

ProgressBar::ProgressBar(std::string label, std::size_t total)
    : label_(std::move(label)), total_(total), visible_(total > 0 && isatty(STDERR_FILENO) == 1) {
  advance(0);
}

ProgressBar::~ProgressBar() {
  if (visible_) std::cerr << kWipeLine;
}

void ProgressBar::advance(std::size_t steps) {
  if (!visible_) return;
  const std::scoped_lock lock(mutex_);
  done_ = std::min(total_, done_ + steps);
  std::cerr << fmt::format("{}{} [{:<{}}] {}/{}", kWipeLine, label_,
                           std::string(kWidth * done_ / total_, '#'), kWidth, done_, total_);
}

}  // namespace stonecutter::cli
