#pragma once

#include <memory>
#include <span>

#include "service/views/playlist.h"

namespace stonecutter::service {

// How a mode's runs are played, when one is current, and which boards it scores on.
struct ModeTerms {
  static ModeTerms of_preset(Mode mode);
  static ModeTerms of_playlist(std::shared_ptr<const Playlist> playlist);

  // For points earned at `time`, in the period that began on `day`.
  [[nodiscard]] BoardId board_for(BoardKind kind, GameNumber game, Day day, Time time) const {
    return playlist ? playlist->board_id(day) : BoardId::at(time, kind, game);
  }

  ModeId id;
  rules::Format format;
  Schedule schedule;
  std::span<const BoardKind> scores_on;
  std::shared_ptr<const Playlist> playlist;  // Null for a preset.
};

}  // namespace stonecutter::service
