#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "rules/game.h"

// A run: one state machine for every game and mode.
namespace stonecutter::rules {

inline constexpr int kTriesPerLevel = 5;
inline constexpr int kOwnWinsPerRobot = 5;
inline constexpr int kLongestRun = 1'000;
inline constexpr int kDailyLevels = 10;
inline constexpr int kRaceLevels = 5;

// The numbers are stored and sent: they never change.
enum class Mode : std::uint8_t { kEndless = 1, kDaily = 2, kRace = 3 };
enum class Phase : std::uint8_t {
  kWarmUp = 1,
  kPlaying = 2,
  kOver = 3,
  kFinished = 4,
  kWaiting = 5
};

inline constexpr std::array kModes{Mode::kEndless, Mode::kDaily, Mode::kRace};

std::string_view mode_name(Mode mode);

struct RunState {
  Phase phase = Phase::kWarmUp;
  // In kPlaying, the tries left. In kWarmUp tries are unlimited, and this only prices the win. A
  // race has no use for it.
  int tries = kTriesPerLevel;
  int robots = 0;
  int own_wins = 0;
  int levels_beaten = 0;
  int score = 0;

  friend bool operator==(const RunState&, const RunState&) = default;
};

constexpr RunState first_state(Mode mode) {
  return {mode == Mode::kEndless ? Phase::kWarmUp : Phase::kPlaying};
}

// Skips, robots and aim assist are for endless play. A contest has none.
constexpr bool is_forgiving(Mode mode) { return mode == Mode::kEndless; }

// What a move came to, once it is judged.
enum class Event : std::uint8_t { kMiss, kWin, kHalfWin, kSkip, kRobot, kResign };

Event event_of(const Verdict& verdict);
Event event_of(Command command);

struct RunTotals {
  int levels_beaten = 0;
  int score = 0;
  bool ended = false;
};

struct Step {
  RunState next;
  int points = 0;
  bool deals_level = false;
  // The run that the move belongs to, as the move leaves it. Empty for a move between runs.
  std::optional<RunTotals> run;
};

// Why the state forbids the move, or nothing if it is allowed.
std::optional<std::string_view> why_refused(Mode mode, const RunState& state, const Move& move);

// `difficulty` is the level's when it was dealt. The move must not be one that is refused.
Step step(Mode mode, const RunState& state, Event event, int difficulty);

}  // namespace stonecutter::rules
