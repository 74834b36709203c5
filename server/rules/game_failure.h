#pragma once

#include <exception>
#include <string>

#include "rules/math/integer.h"

namespace stonecutter::rules {

// Thrown by a game whose rules run in another process, when it gives no answer. That is no verdict,
// so it must cost a player nothing.
class GameFailure : public std::exception {
 public:
  // Anyone may see `summary`. `detail` is for the game's operator and author.
  GameFailure(const std::string& summary, const std::string& detail, Int retry_milliseconds = 0)
      : text_(summary + ": " + detail),
        summary_size_(summary.size()),
        retry_milliseconds_(retry_milliseconds) {}

  [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }
  [[nodiscard]] std::string summary() const { return text_.substr(0, summary_size_); }
  [[nodiscard]] std::string detail() const { return text_.substr(summary_size_ + 2); }

  // If not, the game could not be asked, and the same question may be answered later.
  [[nodiscard]] bool is_caused_by_the_question() const { return retry_milliseconds_ == 0; }
  [[nodiscard]] Int retry_milliseconds() const { return retry_milliseconds_; }

 private:
  std::string text_;
  std::size_t summary_size_;
  Int retry_milliseconds_;
};

}  // namespace stonecutter::rules
