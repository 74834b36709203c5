#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "evidence/calendar.h"
#include "evidence/ids.h"
#include "rules/run/mode.h"

namespace stonecutter::evidence {

// How long after its time a move may still be on its way to the disk.
inline constexpr std::chrono::seconds kSettlingTime{60};

// The numbers are stored: they never change.
enum class BoardKind : std::uint8_t {
  kAllTime = 1,
  kWeekly = 2,
  kDaily = 3,
  kRating = 4,
  kRace = 5,
  kPlaylist = 6
};

// Each game always has a current one of each of these.
inline constexpr std::array kCurrentKinds{BoardKind::kAllTime, BoardKind::kWeekly,
                                          BoardKind::kDaily, BoardKind::kRating};

// Which of a game's boards is meant. A playlist's is not known by this alone, so the methods are
// for the other kinds.
struct BoardScope {
  Day start;  // The first day of its period; the epoch if it has none.
  BoardKind kind = BoardKind::kAllTime;
  Id race = kNoId;  // One race is a board only to be exported. It has no scores.

  // The one of this kind that points earned at `time` go to.
  static BoardScope at(Time time, BoardKind kind);

  [[nodiscard]] std::string name(std::string_view game) const;
  [[nodiscard]] rules::Mode mode() const;
  // Time::max() if it has no period.
  [[nodiscard]] Time end() const;
  [[nodiscard]] bool holds(Time time) const { return start <= time && time < end(); }

  friend auto operator<=>(const BoardScope&, const BoardScope&) = default;
};

struct NamedBoard {
  std::string_view game;  // Within the name. Whether there is such a game is left to the caller.
  BoardScope scope;
  // For BoardKind::kPlaylist. The name need not give a period.
  std::string_view playlist;
  std::optional<Day> period;
};

std::string playlist_board_name(std::string_view game, std::string_view playlist,
                                std::optional<Day> period);

// "<game>.weekly" and "<game>.daily" are those of `now`.
std::optional<NamedBoard> parse_board_name(std::string_view name, Time now);

}  // namespace stonecutter::evidence
