#pragma once

#include "rules/math/integer.h"

namespace stonecutter::rules {

// Angles are in tenths of a degree, anticlockwise.
inline constexpr Int kFullTurn = 3'600;
inline constexpr Int kSineOne = 65'536;

// The true value times kSineOne, rounded to the nearest integer.
Int sine(Int angle);
Int cosine(Int angle);

}  // namespace stonecutter::rules
