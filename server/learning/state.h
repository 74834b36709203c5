#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "learning/curve.h"
#include "learning/histogram.h"
#include "learning/skill.h"
#include "rules/run/run.h"

// All that is remembered from one move to the next. A default value is that of something unseen.
namespace stonecutter::learning {

struct GameState {
  CurveSums curve;
  Variation variation;
  Histogram skills;  // Of the players who set the bar for fair play.

  friend bool operator==(const GameState&, const GameState&) = default;
};

// Of everyone, trusted or not. A robot's try is not the player's.
struct LevelCounts {
  std::int64_t players = 0;
  std::int64_t first_try_wins = 0;
  std::int64_t tries = 0;
  std::int64_t wins = 0;
  std::int64_t skips = 0;
  std::int64_t lost_runs = 0;

  friend bool operator==(const LevelCounts&, const LevelCounts&) = default;
};

struct LevelState {
  LevelCounts counts;
  Evidence evidence;
  Evidence from_newcomers;
  std::int64_t newcomers = 0;

  friend bool operator==(const LevelState&, const LevelState&) = default;
};

// Fair play looks at so many tries of a first meeting.
inline constexpr std::size_t kTriesWatched = 3;

// The log-odds of a program against the best plausible player, in thousandths, by the wins within
// one try, within two and within three.
using Suspicion = std::array<int, kTriesWatched>;

struct ModeSuspicion {
  int mode = 0;
  Suspicion sums{};

  friend bool operator==(const ModeSuspicion&, const ModeSuspicion&) = default;
};

// In one game.
struct PlayerState {
  Skill skill;
  std::int64_t meetings = 0;
  double credit = 0;  // Of them all.
  std::int64_t day = 0;
  int meetings_that_day = 0;
  std::optional<int> bucket;  // Theirs in GameState::skills.

  Suspicion suspicion{};
  // So that levels thrown in one mode cannot hide a program in another.
  std::vector<ModeSuspicion> suspicion_by_mode;
  // Those that the suspicion by first tries rests on, oldest first.
  std::vector<std::int64_t> suspect_runs;

  friend bool operator==(const PlayerState&, const PlayerState&) = default;
};

// How much a player's result may move a level. The numbers are stored: they never change.
enum class Voice : std::uint8_t { kNone = 0, kNewcomer = 1, kFull = 2 };

// A player's first time at a level.
struct Meeting {
  int moves = 0;       // So far. 0 if they have never met.
  bool ended = false;  // By anything but a miss, or by the last try that is watched.
  Evidence evidence;
  Voice voice = Voice::kNone;
  bool counted = false;  // The evidence is in the level's, since the player is trusted.

  friend bool operator==(const Meeting&, const Meeting&) = default;
};

// What the learner is told of a move.
struct Move {
  rules::Event event = rules::Event::kMiss;
  int percent = 100;  // Of a win.
  bool loses_run = false;
  int rated = 0;        // The level's frozen difficulty.
  double handicap = 0;  // How much harder it is than with aim assist.
  std::int64_t day = 0;

  // An imperfect win is partly a failure.
  [[nodiscard]] double credit() const {
    return event == rules::Event::kWin ? (percent / 100.0) * (percent / 100.0) : 0;
  }
};

// What one move or one meeting bears on.
struct Subjects {
  GameState& game;
  LevelState& level;
  PlayerState& player;
  Meeting& meeting;
  bool trusted = true;  // The player is not banned, and no flag or void stands against them.
};

}  // namespace stonecutter::learning
