#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace stonecutter::program {

// Of the causes that end a process, in their order.
inline constexpr std::array<std::string_view, 5> kCauseNames{"crash", "timeout", "bad_output",
                                                             "error", "no_start"};

// Why a request has no answer.
struct Breakdown {
  enum class Cause : std::uint8_t { kCrash, kTimeout, kBadOutput, kError, kNoStart, kBusy };

  Cause cause;
  std::string detail;  // A clause about the program: "it exited with status 3".
  // Zero if the request itself is to blame.
  std::chrono::milliseconds retry_after{};
  std::int64_t request_id = 0;  // If a reply shows which one it was.

  [[nodiscard]] std::string_view cause_name() const {
    return kCauseNames.at(static_cast<std::size_t>(cause));
  }
};

}  // namespace stonecutter::program
