#pragma once

#include <cstddef>

#include "rules/math/vec.h"

// Lengths are in units (1,000 to a pixel at 1600 x 900) and times in ticks.
namespace stonecutter::birds {

using namespace rules;

inline constexpr Int kArenaWidth = 1'600'000;
inline constexpr Int kArenaHeight = 900'000;
inline constexpr Vec kSlingshot{150'000, 150'000};
inline constexpr Int kCornerSize = 450'000;

inline constexpr Int kTicksPerSecond = 120;
inline constexpr Int kLastReleaseTick = 7'200;
inline constexpr Int kLongestFlight = 960;

inline constexpr Int kStoneRadius = 16'000;
inline constexpr Int kBirdRadius = 40'000;
inline constexpr Int kGravity = 64;
inline constexpr Int kMaxLaunchSpeed = 14'500;
inline constexpr Int kMaxBirdSpeed = 2'500;
inline constexpr Int kRestitutionPercent = 80;

inline constexpr std::size_t kMinBirds = 2;
inline constexpr std::size_t kMaxBirds = 5;

}  // namespace stonecutter::birds
