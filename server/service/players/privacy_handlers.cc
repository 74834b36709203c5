#include "service/players/privacy_handlers.h"

#include "service/api/fields.h"
#include "service/limits.h"
#include "service/play/messages.h"
#include "service/races/ratings.h"
#include "wire/game_names.h"

namespace stonecutter::service {

Task<v1::ExportPlayerResponse> PrivacyHandlers::export_player(
    const Caller& caller, const v1::ExportPlayerRequest& request) {
  return page_of(caller.player, request.page_token());
}

Task<v1::DeletePlayerResponse> PrivacyHandlers::delete_player(const Caller& caller,
                                                              const v1::DeletePlayerRequest&) {
  co_await context_.feed.commit({ErasePlayer{caller.player}});
  co_await updater_->expel(caller.player);
  co_return v1::DeletePlayerResponse();
}

Task<v1::AdminServiceExportPlayerResponse> PrivacyHandlers::export_named_player(
    const Caller&, const v1::AdminServiceExportPlayerRequest& request) {
  const Id player = (co_await profiles_->named_player(request.player_id())).id;
  if (request.page_token().empty())
    co_await context_.feed.commit({AddAudit{{context_.clock.now(), "ExportPlayer", player}}});
  v1::AdminServiceExportPlayerResponse response;
  *response.mutable_page() = co_await page_of(player, request.page_token());
  co_return response;
}

Task<v1::AdminServiceDeletePlayerResponse> PrivacyHandlers::delete_named_player(
    const Caller&, const v1::AdminServiceDeletePlayerRequest& request) {
  const Id player = (co_await profiles_->named_player(request.player_id())).id;
  co_await context_.feed.commit(
      {ErasePlayer{player}, AddAudit{{context_.clock.now(), "DeletePlayer"}}});
  co_await updater_->expel(player);
  co_return v1::AdminServiceDeletePlayerResponse();
}

// A position is a history's game and mode, as one number, and a turn in it.
Task<v1::ExportPlayerResponse> PrivacyHandlers::page_of(Id player, const std::string& page_token) {
  const Page page("histories", 0, page_token);
  const Position start = page.start().value_or(Position{0, kLastTurn});
  v1::ExportPlayerResponse response;
  if (!page.start()) co_await add_account(player, response);
  int room = kMovesPerExportPage;
  std::size_t bytes_left = kMostBytesInPage;
  for (const ProgressKey key : co_await stores_.play.progress_keys(player)) {
    const std::int64_t history =
        (static_cast<std::int64_t>(key.game) << 16) + static_cast<int>(key.mode);
    if (history < start[0]) continue;
    const auto progress = co_await stores_.play.progress(key);
    if (!progress) continue;
    const int latest = history == start[0] ? to_turn(start[1]) : kLastTurn;
    auto moves = co_await stores_.play.moves(key, {1, latest, room + 1});
    if (const std::size_t fit = count_that_fit(moves, &MoveRecord::size, bytes_left);
        fit < moves.size()) {
      moves.resize(fit + 1);
      room = static_cast<int>(fit);
    }
    room -= static_cast<int>(moves.size());
    // A race's run may have no move, so the pages share out all turns, not only those of moves.
    const TurnRange turns{room < 0 ? moves.back().turn + 1 : 1, latest, kLastTurn};
    if (room < 0) {
      response.set_next_page_token(page.token_for({history, moves.back().turn}));
      moves.pop_back();
    }
    *response.add_histories() = co_await history_of(*progress, moves, turns);
    if (room < 0) break;
  }
  co_return response;
}

Task<> PrivacyHandlers::add_account(Id player, v1::ExportPlayerResponse& response) {
  *response.mutable_player() = co_await profiles_->player(player);
  for (const DeviceRecord& device : co_await stores_.players.devices(player)) {
    v1::Device& added = *response.add_devices();
    added.set_id(format_id(device.id));
    *added.mutable_create_time() = timestamp_of(device.created);
    added.set_kind(device.identity ? v1::DEVICE_KIND_IDENTITY : v1::DEVICE_KIND_SECRET);
  }
  for (const AuditRecord& record : co_await stores_.audit.audit(player, Page::kLatest, kLastTurn))
    *response.add_audit_events() = to_message(record);
}

Task<v1::PlayerHistory> PrivacyHandlers::history_of(const ProgressRecord& progress,
                                                    const std::vector<MoveRecord>& moves,
                                                    TurnRange turns) {
  const Time now = context_.clock.now();
  v1::PlayerHistory history;
  wire::set_game(history, context_.games.name_of(progress.key.game));
  history.set_mode(static_cast<v1::Mode>(progress.key.mode));
  *history.mutable_progress() = co_await play_->shown(progress, now);
  if (progress.key.mode == Mode::kRace)
    *history.mutable_rating() =
        co_await rating_of(stores_.races, progress.key.player, progress.key.game, now);
  for (const MoveRecord& move : moves) *history.add_moves() = to_message(move);
  for (const RunRecord& run : co_await stores_.play.runs(progress.key, turns)) {
    *history.add_runs() = to_message(run, context_.games, now);
    if (run.race != kNoId)
      *history.add_races() =
          value_of(co_await updater_->settle(run.race, now), kRacesAreKept).as_of(now);
    if (run.flag.empty()) continue;
    v1::RunFlag& flag = *history.add_flags();
    flag.set_run_id(format_id(run.id));
    flag.set_evidence(run.flag);
  }
  co_return history;
}

v1::AuditEvent to_message(const AuditRecord& record) {
  v1::AuditEvent event;
  *event.mutable_time() = timestamp_of(record.time);
  event.set_action(record.action);
  event.set_player_id(format_id(record.player));
  event.set_run_id(format_id(record.run));
  event.set_detail(record.detail);
  event.set_reason(record.reason);
  return event;
}

}  // namespace stonecutter::service
