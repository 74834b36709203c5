#include "evidence/calendar.h"

#include <charconv>

#include <fmt/core.h>

namespace stonecutter::evidence {

std::string format_day(Day day) {
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()});
}

std::optional<Day> parse_day(std::string_view text) {
  using namespace std::chrono;
  if (text.size() != 10) return std::nullopt;
  const auto digits = [&](std::size_t at, std::size_t count) {
    unsigned number = 0;
    std::from_chars(text.begin() + at, text.begin() + at + count, number);
    return number;
  };
  const year_month_day date(year(static_cast<int>(digits(0, 4))), month(digits(5, 2)),
                            day(digits(8, 2)));
  if (!date.ok() || format_day(date) != text) return std::nullopt;
  return date;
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
