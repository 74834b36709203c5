#pragma once

#include <algorithm>
#include <array>

#include "rules/run/window.h"

// Stock is counted in bands of difficulty. The last also holds 1000.
namespace stonecutter::service {

inline constexpr int kBandWidth = 50;
inline constexpr std::size_t kBands = rules::kMaxDifficulty / kBandWidth;

using BandCounts = std::array<int, kBands>;

constexpr std::size_t band_of(int difficulty) {
  return std::min(kBands - 1, static_cast<std::size_t>(difficulty / kBandWidth));
}

constexpr rules::Window window_of(std::size_t band) {
  const int lowest = static_cast<int>(band) * kBandWidth;
  return {lowest, band + 1 == kBands ? rules::kMaxDifficulty : lowest + kBandWidth - 1};
}

}  // namespace stonecutter::service
