#include "evidence/board_scope.h"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

namespace stonecutter::evidence {
namespace {

using namespace std::chrono;
using enum BoardKind;

struct Series {
  BoardKind kind;
  std::string_view name;
  rules::Mode mode;
  days length;  // Zero if its one board has no period.
};

constexpr std::array kSeries{Series{kAllTime, "all-time", rules::Mode::kEndless},
                             Series{kWeekly, "weekly", rules::Mode::kEndless, weeks(1)},
                             Series{kDaily, "daily", rules::Mode::kDaily, days(1)},
                             Series{kRating, "rating", rules::Mode::kRace},
                             Series{kRace, "race", rules::Mode::kRace},
                             Series{kPlaylist, "playlist", rules::Mode::kPlaylist}};

const Series& series_of(BoardKind kind) { return *std::ranges::find(kSeries, kind, &Series::kind); }

// 0 if the text has no digits there.
unsigned number_at(std::string_view text, std::size_t at) {
  unsigned number = 0;
  if (at < text.size())
    std::from_chars(text.begin() + at, text.begin() + std::min(text.size(), at + 4), number);
  return number;
}

// A day of the period, if the text is well formed. Whether it is, is left to the caller.
Day day_in(std::string_view period, BoardKind kind) {
  if (kind != kWeekly) return parse_day(period).value_or(Day());
  // The fourth of January is always in week 1.
  const year its_year(static_cast<int>(number_at(period, 0)));
  return Day(its_year / January / 4) + weeks(number_at(period, 6)) - weeks(1);
}

// Takes what comes before the next dot off the text, and the dot.
std::string_view take_part(std::string_view& text) {
  const std::string_view part = text.substr(0, text.find('.'));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

}  // namespace

BoardScope BoardScope::at(Time time, BoardKind kind) {
  if (series_of(kind).length == days(0)) return {{}, kind};
  return {kind == kWeekly ? monday_of(day_of(time)) : day_of(time), kind};
}

std::string BoardScope::name(std::string_view game) const {
  std::string series = fmt::format("{}.{}", game, series_of(kind).name);
  if (kind == kRace) return series + "." + format_id(race);
  if (end() == Time::max()) return series;
  return series + "." + (kind == kWeekly ? format_week(start) : format_day(start));
}

rules::Mode BoardScope::mode() const { return series_of(kind).mode; }

Time BoardScope::end() const {
  const days length = series_of(kind).length;
  return length == days(0) ? Time::max() : start + length;
}

std::string playlist_board_name(std::string_view game, std::string_view playlist,
                                std::optional<Day> period) {
  const std::string series = fmt::format("{}.{}.{}", game, series_of(kPlaylist).name, playlist);
  return period ? series + "." + format_day(*period) : series;
}

std::optional<NamedBoard> parse_board_name(std::string_view name, Time now) {
  std::string_view rest = name;
  const std::string_view game = take_part(rest);
  const auto* series = std::ranges::find(kSeries, take_part(rest), &Series::name);
  if (series == kSeries.end() || name.ends_with('.')) return std::nullopt;
  const BoardKind kind = series->kind;
  if (kind == kPlaylist) {
    const std::string_view playlist = take_part(rest);
    const std::optional<Day> period = parse_day(rest);
    if (playlist.empty() || (!rest.empty() && !period)) return std::nullopt;
    return NamedBoard{game, {{}, kPlaylist}, playlist, period};
  }
  if (rest.empty() && kind != kRace) return NamedBoard{game, BoardScope::at(now, kind)};

  const BoardScope scope = kind == kRace ? BoardScope{{}, kRace, parse_id(rest)}
                                         : BoardScope::at(day_in(rest, kind), kind);
  if (scope.name(game) != name || scope.start < Day()) return std::nullopt;
  return NamedBoard{game, scope};
}

}  // namespace stonecutter::evidence
