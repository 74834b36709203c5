#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/calibration/careers.h"
#include "bench/calibration/second_opinions.h"

namespace stonecutter::bench {

// All that was measured of one game. The n-th career is of skill n % 3.
struct Measurements {
  const levels::LevelTools* tools = nullptr;
  std::vector<levels::ProvedLevel> stock;
  std::vector<levels::ProvedLevel> sample;
  std::vector<SecondOpinion> opinions;  // One for each of the sample.
  std::vector<Career> careers;
};

// A line of the report, for one game.
struct Finding {
  std::string measure;
  std::string aim;  // Empty for a figure that is only shown.
  std::string value;
  bool met = true;
};

std::vector<Finding> findings(const Measurements& measured);

// SVG documents.
std::string agreement_plots(std::span<const Measurements> games);
std::string sawtooth_plots(std::span<const Measurements> games);

}  // namespace stonecutter::bench
