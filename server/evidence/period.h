#pragma once

#include <array>
#include <span>

#include "evidence/board_scope.h"

namespace stonecutter::evidence {

// The part of a mode that says when a run is current, which boards it scores on, and until when its
// levels are secret. A period is known by its first day.
struct Period {
  BoardKind bounds;  // It begins and ends with the boards of this kind.
  std::span<const BoardKind> scores_on;
  // Everyone in a period gets the same levels in the same order. They stay secret until it ends.
  bool shares_levels = false;

  [[nodiscard]] Day start_at(Time time) const { return BoardScope::at(time, bounds).start; }
  // Time::max() if the calendar does not end it.
  [[nodiscard]] Time end_of(Day start) const { return BoardScope{start, bounds}.end(); }
};

inline constexpr std::array kEndlessBoards{BoardKind::kAllTime, BoardKind::kWeekly};
inline constexpr std::array kDailyBoards{BoardKind::kDaily};

inline constexpr Period kForever{BoardKind::kAllTime, kEndlessBoards};
inline constexpr Period kOneDay{BoardKind::kDaily, kDailyBoards, true};
inline constexpr Period kOneRace{BoardKind::kRace, {}, true};

constexpr const Period& period_of(rules::Mode mode) {
  switch (mode) {
    case rules::Mode::kDaily:
      return kOneDay;
    case rules::Mode::kRace:
      return kOneRace;
    case rules::Mode::kEndless:
      break;
  }
  return kForever;
}

// Whether all the board's runs are on one list of levels, which is secret until it ends. A rating
// board's are of many races.
inline bool shares_levels(const BoardScope& board) {
  const Period& period = period_of(board.mode());
  return period.shares_levels && period.bounds == board.kind;
}

}  // namespace stonecutter::evidence
