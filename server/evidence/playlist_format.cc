#include "evidence/playlist_format.h"

#include <fmt/core.h>

#include "rules/run/mode.h"

namespace stonecutter::evidence {
namespace {

constexpr int kMostTries = 100;
constexpr int kMostBasePoints = 100'000;
constexpr int kMostRuns = 1'000;
// However many tries it has, a run must fit a line of an export.
constexpr int kMostRankedMoves = 10'000;

}  // namespace

wire::Parsed<rules::Format> playlist_format(const GivenFormat& given) {
  const v1::PlaylistFormat& asked = given.format;
  const rules::Format& usual = rules::kDailyFormat;
  const rules::Format format{
      .levels = given.list_length > 0 ? given.list_length : rules::kEndlessFormat.levels,
      .list = given.list_length > 0,
      .tries = asked.has_tries() ? asked.tries() : usual.tries,
      .skips = asked.skips(),
      .wins_per_robot = asked.wins_per_robot(),
      .assist = asked.assist(),
      .base_points = asked.has_base_points() ? asked.base_points() : usual.base_points,
      .runs = given.runs,
      .most_moves = given.ranked ? kMostRankedMoves : 0,
      .after_the_end = "the run has ended, and you have no other in this period"};
  for (const rules::Check& fault :
       {rules::check_range("format.tries", format.tries, 0, kMostTries),
        rules::check_range("format.winsPerRobot", format.wins_per_robot, 0, kMostLevelsInList),
        rules::check_range("format.basePoints", format.base_points, 0, kMostBasePoints),
        rules::check_range("runs", format.runs, 0, kMostRuns)}) {
    if (fault) return tl::unexpected(*fault);
  }
  if (const rules::Int highest = rules::highest_score(format); highest > rules::kMostPoints) {
    return tl::unexpected(rules::Fault{
        "format", fmt::format("lets a run of {} levels score {}, past the limit of {}; lower tries "
                              "or basePoints",
                              format.levels, highest, rules::kMostPoints)});
  }
  return format;
}

v1::PlaylistFormat to_message(const rules::Format& format) {
  v1::PlaylistFormat message;
  message.set_tries(format.tries);
  message.set_skips(format.skips);
  message.set_wins_per_robot(format.wins_per_robot);
  message.set_assist(format.assist);
  message.set_base_points(format.base_points);
  return message;
}

std::chrono::days period_length(v1::Repeat repeat) {
  if (repeat == v1::REPEAT_WEEKLY) return std::chrono::weeks(1);
  return std::chrono::days(repeat == v1::REPEAT_DAILY ? 1 : 0);
}

}  // namespace stonecutter::evidence
