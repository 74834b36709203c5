#pragma once

#include "evidence/board.h"
#include "service/api/fields.h"
#include "service/boards/ranking.h"
#include "stonecutter/v1/leaderboard_service.pb.h"
#include "wire/game_names.h"

namespace stonecutter::service {

inline v1::Board to_message(const evidence::Board& board, std::string_view game, Time now) {
  v1::Board message;
  message.set_name(board.name);
  wire::set_game(message, game);
  message.set_mode(static_cast<v1::Mode>(board.mode));
  message.set_final(board.is_final(now));
  const bool of_playlist = board.kind == BoardKind::kPlaylist;
  if (of_playlist) message.set_playlist(board.playlist_name);
  if (of_playlist || board.has_end()) *message.mutable_start_time() = timestamp_of(board.start);
  if (board.has_end()) *message.mutable_end_time() = timestamp_of(board.end);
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
