#include "evidence/board_id.h"

#include <array>
#include <charconv>

#include <fmt/core.h>

namespace stonecutter::evidence {
namespace {

using namespace std::chrono;
using enum BoardId::Kind;

Day monday_of(Day day) { return day - (weekday(day) - Monday); }

// 0 if the text has no digits there.
unsigned number_at(std::string_view text, std::size_t at) {
  unsigned number = 0;
  if (at < text.size())
    std::from_chars(text.begin() + at, text.begin() + std::min(text.size(), at + 4), number);
  return number;
}

// A day of the period, if the text is well formed. Whether it is, is left to the caller.
Day day_in(std::string_view period, BoardId::Kind kind) {
  const year its_year(static_cast<int>(number_at(period, 0)));
  // The fourth of January is always in week 1.
  if (kind == kWeekly) return Day(its_year / January / 4) + weeks(number_at(period, 6)) - weeks(1);
  const year_month_day date(its_year, month(number_at(period, 5) % 100),
                            day(number_at(period, 8) % 100));
  return date.ok() ? Day(date) : Day();
}

std::string series_name(BoardId::Kind kind, rules::Game game) {
  constexpr std::array kNames{"all-time", "weekly", "daily", "rating", "race"};
  return fmt::format("{}.{}", rules::name_of(game), kNames.at(static_cast<std::size_t>(kind) - 1));
}

}  // namespace

std::string format_day(Day day) {
  const year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", int{date.year()}, unsigned{date.month()},
                     unsigned{date.day()});
}

// A week belongs to the year of its Thursday.
std::string format_week(Day day) {
  const Day thursday = monday_of(day) + days(3);
  const year its_year = year_month_day(thursday).year();
  return fmt::format("{:04}-W{:02}", int{its_year},
                     ((thursday - Day(its_year / January / 1)).count() / 7) + 1);
}

BoardId BoardId::at(Time time, Kind kind, rules::Game game) {
  if (const BoardId board{{}, kind, game}; !board.has_period()) return board;
  return {kind == kWeekly ? monday_of(day_of(time)) : day_of(time), kind, game};
}

std::optional<BoardId> BoardId::named(std::string_view name, Time now) {
  for (const rules::Game game : rules::kGames) {
    if (const std::string races = series_name(kRace, game) + "."; name.starts_with(races)) {
      const Id race = parse_id(name.substr(races.size()));
      if (race != kNoId) return BoardId{{}, kRace, game, race};
    }
    for (const Kind kind : {kAllTime, kWeekly, kDaily, kRating}) {
      const std::string series = series_name(kind, game);
      if (name == series) return at(now, kind, game);
      if (!name.starts_with(series + ".")) continue;
      const BoardId board = at(day_in(name.substr(series.size() + 1), kind), kind, game);
      if (board.name() == name && board.start >= Day()) return board;
    }
  }
  return std::nullopt;
}

BoardId BoardId::from_number(std::int64_t number) {
  return {Day(days(number / 10'000)), static_cast<Kind>(number / 100 % 100),
          static_cast<rules::Game>(number % 100)};
}

std::int64_t BoardId::number() const {
  return (start.time_since_epoch().count() * 10'000) + (static_cast<std::int64_t>(kind) * 100) +
         static_cast<std::int64_t>(game);
}

std::string BoardId::name() const {
  if (kind == kRace) return series_name(kind, game) + "." + format_id(race);
  if (!has_period()) return series_name(kind, game);
  return series_name(kind, game) + "." + (kind == kWeekly ? format_week(start) : format_day(start));
}

rules::Mode BoardId::mode() const {
  if (kind == kRating || kind == kRace) return rules::Mode::kRace;
  return kind == kDaily ? rules::Mode::kDaily : rules::Mode::kEndless;
}

Time BoardId::end() const {
  if (!has_period()) return Time::max();
  return start + days(kind == kWeekly ? 7 : 1);
}

}  // namespace stonecutter::evidence
