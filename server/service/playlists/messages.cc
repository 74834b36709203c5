#include "service/playlists/messages.h"

#include <fmt/core.h>

#include "service/api/fields.h"
#include "wire/text_file.h"

namespace stonecutter::service {

v1::Playlist to_message(const Playlist& playlist, Time now) {
  v1::Playlist message = playlist.definition;
  *message.mutable_start_time() = timestamp_of(playlist.record.start);
  message.set_known_players_only(playlist.known_players_only);
  message.set_hold_flagged(playlist.hold_flagged);
  message.set_state(playlist.is_open(now) ? v1::PLAYLIST_STATE_OPEN : v1::PLAYLIST_STATE_UPCOMING);
  if (playlist.has_ended(now)) message.set_state(v1::PLAYLIST_STATE_ENDED);
  if (playlist.record.closed) *message.mutable_close_time() = timestamp_of(*playlist.record.closed);

  const Day day = playlist.current_day(now);
  if (!playlist.schedule.has_period(day)) return message;
  const evidence::Board board = playlist.board(day);
  if (playlist.is_ranked()) message.set_board(board.name);
  *message.mutable_period_start_time() = timestamp_of(board.start);
  if (board.has_end()) *message.mutable_period_end_time() = timestamp_of(board.end);
  return message;
}

v1::ExportPlaylist to_export(const Playlist& playlist) {
  const v1::Playlist& definition = playlist.definition;
  v1::ExportPlaylist message;
  message.set_name(definition.name());
  *message.mutable_format() = definition.format();
  message.set_level_count(definition.level_count());
  message.set_runs(definition.runs());
  *message.mutable_start_time() = timestamp_of(playlist.record.start);
  if (definition.has_end_time()) *message.mutable_end_time() = definition.end_time();
  message.set_repeat(definition.repeat());
  message.set_time_zone(definition.time_zone());
  if (playlist.record.closed) *message.mutable_close_time() = timestamp_of(*playlist.record.closed);
  return message;
}

Refusal no_such_playlist(std::string field, std::string_view game, std::string_view name) {
  return {Reason::kNotFound,
          rules::Fault{std::move(field),
                       fmt::format(R"({} has no playlist named "{}")",
                                   game.empty() ? "this server" : game, wire::excerpt(name))}};
}

}  // namespace stonecutter::service
