#pragma once

#include <cstddef>

#include "rules/math/integer.h"

namespace stonecutter::shapes {

using namespace rules;

inline constexpr Int kMaxCoordinate = 50'000;
inline constexpr Int kMinRadius = 2'000;
inline constexpr Int kMinArea = 10'000;
inline constexpr std::size_t kMaxLevelVertices = 64;
inline constexpr std::size_t kMaxPieceVertices = 256;

inline constexpr Int kMaxLineCoordinate = 200'000;
inline constexpr std::size_t kMaxCuts = 32;
inline constexpr Int kCutsOverPar = 2;

// Scales and differences are in thousandths.
inline constexpr Int kUnitScale = 1'000;
inline constexpr Int kMinScale = 250;
inline constexpr Int kMaxScale = 4'000;
inline constexpr Int kWinningDifference = 120;

}  // namespace stonecutter::shapes
