#pragma once

#include <chrono>
#include <string>

// Times, days and weeks, which are all in UTC.
namespace stonecutter::evidence {

using Time = std::chrono::sys_time<std::chrono::milliseconds>;
using Day = std::chrono::sys_days;

inline Day day_of(Time time) { return std::chrono::floor<std::chrono::days>(time); }
inline Time end_of(Day day) { return day + std::chrono::days(1); }
inline Day monday_of(Day day) { return day - (std::chrono::weekday(day) - std::chrono::Monday); }

// "2026-12-25"
std::string format_day(Day day);
// The ISO week that holds the day: "2026-W52".
std::string format_week(Day day);

}  // namespace stonecutter::evidence
