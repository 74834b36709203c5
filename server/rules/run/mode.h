#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "rules/run/format.h"

// The modes, as far as the rules know them. All but playlists are presets.
namespace stonecutter::rules {

// The numbers are stored, hashed and sent: they never change.
enum class Mode : std::uint8_t { kEndless = 1, kDaily = 2, kRace = 3, kPlaylist = 4 };

inline constexpr Format kEndlessFormat{.levels = 1'000,
                                       .warm_up = true,
                                       .skips = true,
                                       .wins_per_robot = 5,
                                       .assist = true,
                                       .runs = 0};

inline constexpr Format kDailyFormat{
    .levels = 10,
    .list = true,
    .after_the_end = "today's run has ended; the next begins at midnight UTC"};

inline constexpr Format kRaceFormat{
    .levels = 5,
    .list = true,
    .tries = 0,
    .points = false,
    .after_the_end = "your race has ended; create, join or find another"};

static_assert(highest_score(kEndlessFormat) <= kMostPoints);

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
constexpr std::string_view mode_name(Mode mode) {
  return mode == Mode::kPlaylist ? "playlist" : preset_of(mode).name;
}

}  // namespace stonecutter::rules
