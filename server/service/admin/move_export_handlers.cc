#include "service/admin/move_export_handlers.h"

#include <algorithm>
#include <span>

#include "service/api/fields.h"
#include "service/api/page.h"
#include "service/learning/settled_moves.h"
#include "service/play/messages.h"
#include "wire/game_names.h"

namespace stonecutter::service {
namespace {

void require_of_this_history(const MoveCursor& cursor, const MoveLogSlice& slice) {
  const bool has_its_number = !slice.moves.empty() && slice.moves.front().number == cursor.number;
  if (cursor.number <= slice.last_given &&
      (!has_its_number || MoveCursor::at(slice.moves.front(), 0).check == cursor.check))
    return;
  throw Refusal(Reason::kCursorUnknown,
                rules::Fault{"after",
                             "is not of this database, or is later than a backup that has been "
                             "restored; go on from an earlier cursor"});
}

void require_none_removed(const MoveCursor& cursor, const MoveLogSlice& slice) {
  if (slice.last_removed <= std::max(cursor.number, cursor.known_removed)) return;
  throw Refusal(Reason::kCursorExpired,
                rules::Fault{"after",
                             "is behind what is kept: --keep-moves has removed moves after it; set "
                             "skipRemoved to go on without them"});
}

}  // namespace

Task<v1::ExportMovesResponse> MoveExportHandlers::export_moves(
    const Caller&, const v1::ExportMovesRequest& request) {
  const auto given = MoveCursor::parse(request.after());
  if (!given) throw Refusal(Reason::kInvalidField, rules::Fault{"after", "is not a cursor"});
  MoveCursor cursor = *given;
  const SettledMoves settled = co_await settled_moves(*store_);
  // With the cursor's own move, and one to show that there is more.
  const MoveLogSlice slice =
      co_await store_->move_log(cursor.number, settled.last_committed, kMovesPerExportPage + 2);
  require_of_this_history(cursor, slice);
  if (!request.after().empty() && !request.skip_removed()) require_none_removed(cursor, slice);
  cursor.known_removed = slice.last_removed;

  std::span moves(slice.moves);
  if (!moves.empty() && moves.front().number == cursor.number) moves = moves.subspan(1);
  std::size_t room = kMostBytesInPage;
  const std::size_t fit = std::min<std::size_t>(
      kMovesPerExportPage,
      count_that_fit(moves, [](const LoggedMove& own) { return own.move.size(); }, room));

  v1::ExportMovesResponse response;
  for (std::size_t count = 0; const LoggedMove& logged : moves) {
    if (!settled.gaps_are_final && logged.number != cursor.number + 1) {
      response.set_held_back(true);
      break;
    }
    if (count++ == fit) {
      response.set_has_more(true);
      break;
    }
    cursor = MoveCursor::at(logged, cursor.known_removed);
    if (!logged.erased) *response.add_moves() = exported(logged, cursor);
  }
  response.set_cursor(cursor.text());
  co_return response;
}

v1::ExportedMove MoveExportHandlers::exported(const LoggedMove& logged,
                                              const MoveCursor& cursor) const {
  const MoveRecord& move = logged.move;
  v1::ExportedMove message;
  message.set_cursor(cursor.text());
  *message.mutable_time() = timestamp_of(move.time);
  message.set_player_id(format_id(logged.key.player));
  wire::set_game(message, context_.games.name_of(logged.key.game));
  set_mode(message, context_.playlists.terms_of(logged.key.mode));
  message.set_turn(move.turn);
  message.set_run_id(format_id(move.run));
  message.set_level_id(move.level_id);
  message.set_difficulty(logged.difficulty);
  *message.mutable_move() = stored_message<v1::Move>(move.move);
  *message.mutable_outcome() = stored_message<v1::Outcome>(move.outcome);
  return message;
}

}  // namespace stonecutter::service
