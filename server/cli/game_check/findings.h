#pragma once

#include <chrono>
#include <ostream>
#include <string>
#include <vector>

namespace stonecutter::cli {

// What one part of `game check` found.
class Findings {
 public:
  // `subject` says what should hold.
  explicit Findings(std::string subject) : subject_(std::move(subject)) {}

  void fail(std::string problem) { add(problems_, std::move(problem)); }
  void warn(std::string doubt) { add(doubts_, std::move(doubt)); }

  // More would tell the author nothing new, and a program that hangs takes time over each.
  [[nodiscard]] bool has_enough() const { return problems_.size() == kMostShown; }
  [[nodiscard]] bool passes() const { return problems_.empty(); }

  // `extent` says how much was tried.
  void print(std::ostream& out, const std::string& extent) const {
    const char* word = doubts_.empty() ? "ok    " : "warn  ";
    out << (passes() ? word : "FAIL  ") << subject_ << (extent.empty() ? "" : ": ") << extent
        << '\n';
    for (const auto* lines : {&problems_, &doubts_}) {
      for (const std::string& line : *lines) out << "      - " << line << '\n';
    }
    out.flush();
  }

 private:
  static constexpr std::size_t kMostShown = 3;

  static void add(std::vector<std::string>& lines, std::string line) {
    if (lines.size() < kMostShown) lines.push_back(std::move(line));
  }

  std::string subject_;
  std::vector<std::string> problems_;
  std::vector<std::string> doubts_;
};

// Each part has one, so that the whole takes about a minute at most.
class TimeBudget {
 public:
  explicit TimeBudget(std::chrono::seconds time) : end_(std::chrono::steady_clock::now() + time) {}
  [[nodiscard]] bool is_spent() const { return std::chrono::steady_clock::now() >= end_; }

 private:
  std::chrono::steady_clock::time_point end_;
};

}  // namespace stonecutter::cli
