#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

// Times, days and weeks, which are all in UTC.
namespace stonecutter::evidence {

using Time = std::chrono::sys_time<std::chrono::milliseconds>;
using Day = std::chrono::sys_days;

// The most that a zone has put its clocks forward or back, short of crossing the date line.
inline constexpr std::chrono::hours kMostClockChange{3};

inline Day day_of(Time time) { return std::chrono::floor<std::chrono::days>(time); }
inline Time end_of(Day day) { return day + std::chrono::days(1); }
inline Day monday_of(Day day) { return day - (std::chrono::weekday(day) - std::chrono::Monday); }

// "2026-12-25"
std::string format_day(Day day);
// Takes only that spelling.
std::optional<Day> parse_day(std::string_view text);
// The ISO week that holds the day: "2026-W52".
std::string format_week(Day day);

}  // namespace stonecutter::evidence
