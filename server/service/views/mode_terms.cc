#include "service/views/mode_terms.h"

#include <array>
#include <utility>

namespace stonecutter::service {
namespace {

constexpr std::array kEndlessBoards{BoardKind::kAllTime, BoardKind::kWeekly};
constexpr std::array kDailyBoards{BoardKind::kDaily};
constexpr std::array kPlaylistBoards{BoardKind::kPlaylist};

}  // namespace

ModeTerms ModeTerms::of_preset(Mode mode) {
  ModeTerms terms{{mode}, rules::format_of(mode)};
  if (mode == Mode::kEndless) terms.scores_on = kEndlessBoards;
  if (mode == Mode::kDaily) {
    terms.schedule = {Time(), Time::max(), std::chrono::days(1)};
    terms.scores_on = kDailyBoards;
  }
  return terms;
}

ModeTerms ModeTerms::of_playlist(std::shared_ptr<const Playlist> playlist) {
  ModeTerms terms{ModeId::of(playlist->record.number), playlist->format, playlist->schedule};
  if (playlist->is_ranked()) terms.scores_on = kPlaylistBoards;
  terms.playlist = std::move(playlist);
  return terms;
}

}  // namespace stonecutter::service
