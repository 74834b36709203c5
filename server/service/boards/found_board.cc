#include "service/boards/found_board.h"

#include <fmt/core.h>

#include "evidence/timestamps.h"
#include "service/playlists/messages.h"

namespace stonecutter::service {
namespace {

Refusal no_board(std::string problem) {
  return {Reason::kNotFound, rules::Fault{"board", std::move(problem)}};
}

FoundBoard playlist_board(Playlists::Shared playlist, Day day) {
  return {playlist->board(day), playlist->board_id(day), std::move(playlist)};
}

FoundBoard playlist_board_named(const evidence::NamedBoard& named, GameNumber game,
                                const Playlists& playlists, Time now) {
  Playlists::Shared playlist = playlists.find(game, named.playlist);
  if (!playlist) throw no_such_playlist("board", named.game, named.playlist);
  require_zone(*playlist);
  if (!playlist->is_ranked()) throw no_board("is of an unranked playlist, which has none");
  const Day day = named.period.value_or(playlist->current_day(now));
  if (!playlist->schedule.has_period(day)) {
    throw no_board(named.period ? "the playlist has no period whose first day that is"
                                : "the playlist was closed before it opened");
  }
  return playlist_board(std::move(playlist), day);
}

}  // namespace

FoundBoard board_with(BoardId id, const HandlerContext& context) {
  if (id.playlist != kNoPlaylist)
    return playlist_board(context.playlists.get(id.playlist), id.start);
  return {evidence::Board::of(id, context.games.name_of(id.game)), id};
}

FoundBoard board_named(const std::string& name, const HandlerContext& context, Time now) {
  FoundBoard board = any_board_named(name, context, now);
  if (board.has_begun(now)) return board;
  throw no_board("has not begun; it does at " +
                 google::protobuf::util::TimeUtil::ToString(evidence::timestamp_of(board.start)));
}

FoundBoard any_board_named(const std::string& name, const HandlerContext& context, Time now) {
  const Games& games = context.games;
  const auto named = evidence::parse_board_name(name, now);
  const GameNumber game = named ? games.number_of(named->game) : kNoGame;
  if (!named || game == kNoGame) {
    const std::string example = games.hosted().empty() ? "GAME" : games.hosted().front().name();
    throw Refusal(
        Reason::kInvalidField,
        rules::Fault{"board", fmt::format("must be a game's, such as {0}.all-time, {0}.weekly, "
                                          "{0}.weekly.2026-W52, {0}.daily, {0}.daily.2026-12-25, "
                                          "{0}.rating or {0}.playlist.NAME",
                                          example)});
  }
  if (named->scope.kind == BoardKind::kPlaylist)
    return playlist_board_named(*named, game, context.playlists, now);
  return board_with({named->scope, game}, context);
}

FoundBoard board_of_period(const RunRecord& run, const HandlerContext& context) {
  const ModeTerms mode = context.playlists.terms_of(run.key.mode);
  const Day day = mode.schedule.day_at(run.started);
  if (mode.playlist) return playlist_board(mode.playlist, day);
  const BoardKind kind = run.race != kNoId ? BoardKind::kRace : mode.scores_on.front();
  return board_with({{day, kind, run.race}, run.key.game}, context);
}

std::vector<BoardId> current_preset_boards(const Games& games, Time now) {
  std::vector<BoardId> boards;
  for (const GameNumber game : games.known()) {
    for (const BoardKind kind : evidence::kCurrentKinds)
      boards.push_back(BoardId::at(now, kind, game));
  }
  return boards;
}

std::vector<BoardId> current_playlist_boards(const Playlists& playlists, Time now) {
  std::vector<BoardId> boards;
  for (const Playlists::Shared& playlist : playlists.not_ended(now)) {
    if (playlist->is_ranked() && playlist->is_open(now))
      boards.push_back(playlist->board_id(playlist->current_day(now)));
  }
  return boards;
}

}  // namespace stonecutter::service
