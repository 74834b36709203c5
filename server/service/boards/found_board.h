#pragma once

#include <string>
#include <vector>

#include "service/ports/play_store.h"
#include "service/views/handler_context.h"

namespace stonecutter::service {

// A board, with what the store knows it by.
struct FoundBoard : evidence::Board {
  [[nodiscard]] const evidence::Board& as_exported() const { return *this; }
  [[nodiscard]] bool has_begun(Time now) const {
    return playlist ? playlist->period_has_begun(id.start, now) : start <= now;
  }
  [[nodiscard]] bool has_ended(Time now) const {
    return playlist ? playlist->period_has_ended(id.start, now) : end <= now;
  }

  BoardId id;
  Playlists::Shared playlist;  // Null for any other kind.
};

FoundBoard board_with(BoardId id, const HandlerContext& context);
// The one that a request names. Throws a Refusal if there is none.
FoundBoard board_named(const std::string& name, const HandlerContext& context, Time now);
// The same, but it may be one that has not begun.
FoundBoard any_board_named(const std::string& name, const HandlerContext& context, Time now);
// The one whose period the run is of. An endless run's is the all-time board.
FoundBoard board_of_period(const RunRecord& run, const HandlerContext& context);

// The all-time, weekly, daily and rating board of each game at this moment.
std::vector<BoardId> current_preset_boards(const Games& games, Time now);
// Those of the playlists that are open, oldest first.
std::vector<BoardId> current_playlist_boards(const Playlists& playlists, Time now);

}  // namespace stonecutter::service
