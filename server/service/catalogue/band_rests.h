#pragma once

#include <algorithm>
#include <array>
#include <chrono>

#include "service/catalogue/bands.h"

namespace stonecutter::service {

// A studio's game may have no level of some difficulty, or no more. This has the generator leave
// such a band alone, for longer each time.
class BandRests {
 public:
  [[nodiscard]] bool is_resting(std::size_t band) const {
    return std::chrono::steady_clock::now() < bands_[band].rests_until;
  }

  // Returns whether that begins its first rest.
  bool note_attempts(std::size_t band, int attempts, bool gained_a_level) {
    Band& own = bands_[band];
    if (gained_a_level) own = {};
    own.in_vain += gained_a_level ? 0 : attempts;
    if (own.in_vain < kMostInVain) return false;
    own = {0, std::clamp(2 * own.rest, kShortest, kLongest)};
    own.rests_until = std::chrono::steady_clock::now() + own.rest;
    return own.rest == kShortest;
  }

 private:
  static constexpr int kMostInVain = 48;
  static constexpr std::chrono::seconds kShortest{30};
  static constexpr std::chrono::seconds kLongest{3'600};

  struct Band {
    int in_vain = 0;
    std::chrono::seconds rest{};
    std::chrono::steady_clock::time_point rests_until;
  };

  std::array<Band, kBands> bands_{};
};

}  // namespace stonecutter::service
