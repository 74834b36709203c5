#include "evidence/calendar.h"

#include <fmt/core.h>

namespace stonecutter::evidence {

std::string format_day(Day day) {
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()});
}

// A week belongs to the year of its Thursday.
std::string format_week(Day day) {
  using namespace std::chrono;
  const Day thursday = monday_of(day) + days(3);
  const year its_year = year_month_day(thursday).year();
  return fmt::format("{:04}-W{:02}", int{its_year},
                     ((thursday - Day(its_year / January / 1)).count() / 7) + 1);
}

}  // namespace stonecutter::evidence
