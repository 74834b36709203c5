#pragma once

#include <fmt/core.h>

#include "service/api/fields.h"
#include "service/boards/ranking.h"
#include "service/views/games.h"
#include "stonecutter/v1/leaderboard_service.pb.h"
#include "wire/game_names.h"

namespace stonecutter::service {

// The board that a request names. Throws a Refusal if there is none.
inline BoardId board_named(const std::string& name, const Games& games, Time now) {
  const auto named = evidence::parse_board_name(name, now);
  const GameNumber game = named ? games.number_of(named->game) : kNoGame;
  if (!named || game == kNoGame) {
    const std::string example = games.hosted().empty() ? "GAME" : games.hosted().front().name();
    throw Refusal(
        Reason::kInvalidField,
        rules::Fault{
            "board",
            fmt::format("must be a game's, such as {0}.all-time, {0}.weekly, "
                        "{0}.weekly.2026-W52, {0}.daily, {0}.daily.2026-12-25 or {0}.rating",
                        example)});
  }
  if (now < named->scope.start)
    throw Refusal(Reason::kNotFound, rules::Fault{"board", "has not begun"});
  return {named->scope, game};
}

inline v1::Board to_message(const BoardScope& board, std::string_view game, Time now) {
  v1::Board message;
  message.set_name(board.name(game));
  wire::set_game(message, game);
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
