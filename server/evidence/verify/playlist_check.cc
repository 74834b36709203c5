#include "evidence/verify/playlist_check.h"

#include <algorithm>
#include <set>

#include "evidence/playlist_format.h"
#include "evidence/timestamps.h"

namespace stonecutter::evidence {
namespace {

using namespace std::chrono_literals;

// Of a period's start from midnight UTC of its local day.
constexpr auto kEarliestStart = -14h;
constexpr auto kLatestStart = 24h + 12h;

Time time_or_never(bool given, const google::protobuf::Timestamp& time) {
  return given ? time_of(time) : Time::max();
}

// A file must verify for ever, and zones' rules are rewritten. So the zone is not looked up.
bool is_a_period(const Board& board, Day first_day, std::chrono::days length, Time playlist_end) {
  const Time::duration into_day = board.start - first_day;
  const Time::duration since_start = board.start - board.playlist_start;
  const Time usual_end = board.start + length;
  return kEarliestStart <= into_day && into_day < kLatestStart && since_start >= 0s &&
         (since_start + kMostClockChange) % length <= 2 * kMostClockChange &&
         board.end <= std::min(playlist_end, usual_end + kMostClockChange) &&
         board.end >= std::min(playlist_end, usual_end - kMostClockChange);
}

}  // namespace

tl::expected<Board, std::string> playlist_board_in(const v1::ExportHeader& header,
                                                   const NamedBoard& named) {
  const auto wrong = [](std::string problem) { return tl::unexpected(std::move(problem)); };
  const v1::ExportPlaylist& playlist = header.playlist();
  const v1::Board& claimed = header.board();
  const std::chrono::days length = period_length(playlist.repeat());
  if (playlist.name() != named.playlist || claimed.playlist() != named.playlist ||
      named.period.has_value() != (length > 0s))
    return wrong("the header's playlist is not its board's");
  const auto& ids = header.level_ids();
  const int count = playlist.level_count();
  if (count < 0 || count > kMostLevelsInList ||
      (!ids.empty() &&
       (ids.size() != count || std::ssize(std::set(ids.begin(), ids.end())) != count)))
    return wrong("the header's list does not have the playlist's number of levels, each once");
  const auto format = playlist_format({playlist.format(), playlist.runs(), count});
  if (!format) return wrong("playlist." + format.error().describe());

  const Time closed = time_or_never(playlist.has_close_time(), playlist.close_time());
  const Time end = std::min(closed, time_or_never(playlist.has_end_time(), playlist.end_time()));
  Board board{claimed.name(),
              BoardKind::kPlaylist,
              rules::Mode::kPlaylist,
              *format,
              time_of(claimed.start_time()),
              time_or_never(claimed.has_end_time(), claimed.end_time()),
              kNoId,
              playlist.name(),
              time_of(playlist.start_time())};
  board.cut_short = playlist.has_close_time() && board.end == closed;
  if (named.period ? !is_a_period(board, *named.period, length, end)
                   : board.start != board.playlist_start || board.end != end)
    return wrong("the board's times are not those of a period of its playlist");
  return board;
}

}  // namespace stonecutter::evidence
