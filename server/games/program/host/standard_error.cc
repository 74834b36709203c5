#include "games/program/host/standard_error.h"

#include <algorithm>
#include <utility>

namespace stonecutter::program {
namespace {

constexpr std::size_t kLongestLogLine = 1'000;
constexpr std::size_t kLongestLastWords = 400;
constexpr int kMostLinesASecond = 50;
constexpr std::size_t kMostBytesASecond = std::size_t{8} << 20;

}  // namespace

void StandardError::add(std::string_view bytes, Instant now) {
  if (now - second_began_ >= std::chrono::seconds(1)) {
    second_began_ = now;
    bytes_this_second_ = 0;
    lines_this_second_ = 0;
  }
  bytes_this_second_ += bytes.size();
  while (!bytes.empty()) {
    const std::size_t end = std::min(bytes.find('\n'), bytes.size());
    line_ += bytes.substr(0, std::min(end, kLongestLogLine - line_.size()));
    if (end == bytes.size()) return;
    take_line();
    bytes.remove_prefix(end + 1);
  }
}

void StandardError::take_line() {
  std::string line = std::exchange(line_, {});
  if (line.ends_with('\r')) line.pop_back();
  if (line.empty() || ++lines_this_second_ > kMostLinesASecond + 1) return;
  if (lines_this_second_ > kMostLinesASecond) line = "(more lines this second are left out)";
  // Node, Python, .NET and Java all indent their stack frames.
  if (line[0] != ' ' && line[0] != '\t' && last_words_.size() < kLongestLastWords)
    last_words_ += (last_words_.empty() ? "" : " | ") + line;
  if (on_line_) {
    on_line_(line);
  } else if (std::ssize(held_) < kMostLinesASecond) {
    held_.push_back(std::move(line));
  }
}

void StandardError::send_to(OnLine on_line) {
  on_line_ = std::move(on_line);
  for (const std::string& line : std::exchange(held_, {})) on_line_(line);
}

Instant StandardError::readable_from() const {
  return bytes_this_second_ < kMostBytesASecond ? Instant()
                                                : second_began_ + std::chrono::seconds(1);
}

std::string StandardError::last_words() const {
  return last_words_ + (last_words_.empty() || line_.empty() ? "" : " | ") + line_;
}

}  // namespace stonecutter::program
