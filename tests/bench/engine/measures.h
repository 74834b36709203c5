#pragma once

#include "levels/level_tools.h"

namespace stonecutter::bench {

void measure_birds();
void measure_shapes();

// Rated, proved levels a second, in orders of `count`, against an aim.
void measure_making(const levels::LevelTools& tools, std::size_t count, double aim);

}  // namespace stonecutter::bench
