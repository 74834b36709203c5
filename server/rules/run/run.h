#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "rules/move.h"
#include "rules/run/format.h"

// A run: one state machine for every game and format.
namespace stonecutter::rules {

// The numbers are stored and sent: they never change.
enum class Phase : std::uint8_t {
  kWarmUp = 1,
  kPlaying = 2,
  kOver = 3,
  kFinished = 4,
  kWaiting = 5
};

struct RunState {
  Phase phase = Phase::kWarmUp;
  // The tries left. Where they are unlimited, as in kWarmUp, this only prices the win.
  int tries = kPricedTries;
  int robots = 0;
  int own_wins = 0;
  int levels_beaten = 0;
  int score = 0;
  int levels_skipped = 0;  // Of a list.
  int earlier_runs = 0;    // In this period.
  int moves = 0;           // Counted only where the format limits them.

  // In a list, from 0. It is the list's length once the run has come through it.
  [[nodiscard]] constexpr int place() const { return levels_beaten + levels_skipped; }

  friend bool operator==(const RunState&, const RunState&) = default;
};

constexpr RunState first_state(const Format& format) {
  return {format.warm_up ? Phase::kWarmUp : Phase::kPlaying, first_tries(format)};
}

// Whether a run's first move can be priced at so many tries. Only misses in warm-up lower them.
[[nodiscard]] Check check_start_tries(const Format& format, Int tries);

// What a move came to, once it is judged.
enum class Event : std::uint8_t { kMiss, kWin, kSkip, kRobot, kResign, kRestart };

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
std::optional<std::string_view> why_refused(const Format& format, const RunState& state,
                                            const Move& move);

// `difficulty` is the level's when it was dealt, and `percent` the verdict's. The move must not be
// one that is refused.
Step step(const Format& format, const RunState& state, Event event, int difficulty,
          int percent = 100);

}  // namespace stonecutter::rules
