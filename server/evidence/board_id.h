#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "evidence/ids.h"
#include "rules/run/run.h"

// Boards and their periods, which are all in UTC.
namespace stonecutter::evidence {

using Time = std::chrono::sys_time<std::chrono::milliseconds>;
using Day = std::chrono::sys_days;

// How long after its time a move may still be on its way to the disk.
inline constexpr std::chrono::seconds kSettlingTime{60};

inline Day day_of(Time time) { return std::chrono::floor<std::chrono::days>(time); }
inline Time end_of(Day day) { return day + std::chrono::days(1); }

// "2026-12-25"
std::string format_day(Day day);
// The ISO week that holds the day: "2026-W52".
std::string format_week(Day day);

struct BoardId {
  // The numbers are stored: they never change.
  enum class Kind : std::uint8_t { kAllTime = 1, kWeekly = 2, kDaily = 3, kRating = 4, kRace = 5 };

  Day start;  // The first day of its period; the epoch if it has none.
  Kind kind = Kind::kAllTime;
  rules::Game game = rules::Game::kBirds;
  Id race = kNoId;  // One race is a board only to be exported. It has no number and no scores.

  // The one of this kind that points earned at `time` go to.
  static BoardId at(Time time, Kind kind, rules::Game game);
  // "birds.weekly" and "birds.daily" are those of `now`.
  static std::optional<BoardId> named(std::string_view name, Time now);
  // One positive number that sorts as the boards do.
  static BoardId from_number(std::int64_t number);

  [[nodiscard]] std::int64_t number() const;
  [[nodiscard]] std::string name() const;
  [[nodiscard]] rules::Mode mode() const;
  [[nodiscard]] bool has_period() const { return kind == Kind::kWeekly || kind == Kind::kDaily; }
  // Time::max() if it has no period.
  [[nodiscard]] Time end() const;
  [[nodiscard]] bool holds(Time time) const { return start <= time && time < end(); }
  [[nodiscard]] bool is_final(Time now) const {
    return kind == Kind::kRace || now - kSettlingTime >= end();
  }

  friend auto operator<=>(const BoardId&, const BoardId&) = default;
};

}  // namespace stonecutter::evidence
