#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "rules/run/format.h"

// The preset modes, as far as the rules know them.
namespace stonecutter::rules {

// The numbers are stored, hashed and sent: they never change.
enum class Mode : std::uint8_t { kEndless = 1, kDaily = 2, kRace = 3 };

inline constexpr Format kEndlessFormat{
    .levels = 1'000, .warm_up = true, .skips = true, .wins_per_robot = 5, .assist = true};

inline constexpr Format kDailyFormat{
    .levels = 10, .after_the_end = "today's run has ended; the next begins at midnight UTC"};

inline constexpr Format kRaceFormat{
    .levels = 5,
    .tries = 0,
    .points = false,
    .after_the_end = "your race has ended; create, join or find another"};

struct ModePreset {
  Mode mode;
  std::string_view name;
  Format format;
};

inline constexpr std::array kModePresets{ModePreset{Mode::kEndless, "endless", kEndlessFormat},
                                         ModePreset{Mode::kDaily, "daily", kDailyFormat},
                                         ModePreset{Mode::kRace, "race", kRaceFormat}};

constexpr const ModePreset& preset_of(Mode mode) {
  return *std::ranges::find(kModePresets, mode, &ModePreset::mode);
}
constexpr const Format& format_of(Mode mode) { return preset_of(mode).format; }
constexpr std::string_view mode_name(Mode mode) { return preset_of(mode).name; }

}  // namespace stonecutter::rules
