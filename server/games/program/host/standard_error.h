#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace stonecutter::program {

using Instant = std::chrono::steady_clock::time_point;

// What a process writes to its standard error, as lines for a log that it cannot flood.
class StandardError {
 public:
  using OnLine = std::function<void(std::string_view)>;

  void add(std::string_view bytes, Instant now);
  // Until this is called, the first few lines are held back, so that a failed start is one line.
  void send_to(OnLine on_line);

  // Past its budget it is not read until then, which stalls the process.
  [[nodiscard]] Instant readable_from() const;

  // What it wrote since `forget`, on one line, without stack frames. It may say why it failed.
  [[nodiscard]] std::string last_words() const;
  void forget() { last_words_.clear(); }

 private:
  void take_line();

  OnLine on_line_;
  std::vector<std::string> held_;
  std::string line_;
  std::string last_words_;
  Instant second_began_;
  std::size_t bytes_this_second_ = 0;
  int lines_this_second_ = 0;
};

}  // namespace stonecutter::program
