#pragma once

#include "service/api/fields.h"
#include "service/boards/ranking.h"
#include "stonecutter/v1/leaderboard_service.pb.h"

namespace stonecutter::service {

// The board that a request names. Throws a Refusal if there is none.
inline BoardId board_named(const std::string& name, Time now) {
  const auto board = BoardId::named(name, now);
  if (!board) {
    throw Refusal(
        Reason::kInvalidField,
        rules::Fault{"board",
                     "must be such as birds.all-time, birds.weekly, birds.weekly.2026-W52, "
                     "shapes.daily, shapes.daily.2026-12-25 or birds.rating"});
  }
  if (now < board->start) throw Refusal(Reason::kNotFound, rules::Fault{"board", "has not begun"});
  return *board;
}

inline v1::Board to_message(BoardId board, Time now) {
  v1::Board message;
  message.set_name(board.name());
  message.set_game(wire::to_message(board.game));
  message.set_mode(static_cast<v1::Mode>(board.mode()));
  message.set_final(board.is_final(now));
  if (board.has_period()) {
    *message.mutable_start_time() = timestamp_of(board.start);
    *message.mutable_end_time() = timestamp_of(board.end());
  }
  return message;
}

inline v1::Entry to_message(const Standing& standing, std::size_t place,
                            const std::string& display_name) {
  v1::Entry entry;
  entry.set_rank(static_cast<int>(place + 1));
  entry.set_player_id(format_id(standing.player));
  entry.set_display_name(display_name);
  entry.set_score(standing.points());
  entry.set_run_id(format_id(standing.run));
  *entry.mutable_reach_time() = timestamp_of(standing.reached());
  return entry;
}

}  // namespace stonecutter::service
