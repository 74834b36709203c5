#include "service/players/privacy_handlers.h"

#include "service/api/fields.h"
#include "service/limits.h"
#include "service/play/messages.h"
#include "service/players/audit_log.h"
#include "service/players/messages.h"
#include "service/races/ratings.h"
#include "wire/game_names.h"

namespace stonecutter::service {

Task<v1::ExportPlayerResponse> PrivacyHandlers::export_player(
    const Caller& caller, const v1::ExportPlayerRequest& request) {
  return page_of(caller.player, request.page_token());
}

Task<v1::DeletePlayerResponse> PrivacyHandlers::delete_player(const Caller& caller,
                                                              const v1::DeletePlayerRequest&) {
  co_await eraser_->erase(caller, caller.player);
  co_await updater_->expel(caller.player);
  co_return v1::DeletePlayerResponse();
}

Task<v1::AdminServiceExportPlayerResponse> PrivacyHandlers::export_named_player(
    const Caller& caller, const v1::AdminServiceExportPlayerRequest& request) {
  const Id player = (co_await profiles_->named_player(request.player_id())).id;
  if (request.page_token().empty())
    co_await commit_audited(context_, caller, {.action = "ExportPlayer", .player = player});
  v1::AdminServiceExportPlayerResponse response;
  *response.mutable_page() = co_await page_of(player, request.page_token());
  co_return response;
}

Task<v1::AdminServiceDeletePlayerResponse> PrivacyHandlers::delete_named_player(
    const Caller& caller, const v1::AdminServiceDeletePlayerRequest& request) {
  const Id player = (co_await profiles_->named_player(request.player_id())).id;
  co_await eraser_->erase(caller, player,
                          {audit_entry(context_, caller, {.action = "DeletePlayer"})});
  co_await updater_->expel(player);
  co_return v1::AdminServiceDeletePlayerResponse();
}

// A position is a history's game and mode, as one number, and a turn in it. The audit log comes
// first, as number 0.
Task<v1::ExportPlayerResponse> PrivacyHandlers::page_of(Id player, const std::string& page_token) {
  const Page page("histories", 0, page_token);
  const Position start = page.start().value_or(Position{0, Page::kLatest});
  v1::ExportPlayerResponse response;
  if (!page.start()) co_await add_account(player, response);
  if (const auto rest =
          start[0] == 0 ? co_await add_audit(player, start[1], response) : std::nullopt) {
    response.set_next_page_token(page.token_for({0, *rest}));
    co_return response;
  }
  Room room;
  for (const ProgressKey key : co_await stores_.play.progress_keys(player)) {
    const std::int64_t history = (static_cast<std::int64_t>(key.game) << 16) + key.mode.number();
    if (history < start[0]) continue;
    if (response.histories_size() == kHistoriesPerExportPage) {
      response.set_next_page_token(page.token_for({history, kLastTurn}));
      break;
    }
    const auto progress = co_await stores_.play.progress(key);
    if (!progress) continue;
    const int latest = history == start[0] ? to_turn(start[1]) : kLastTurn;
    if (const auto rest = co_await add_history(*progress, latest, room, response)) {
      response.set_next_page_token(page.token_for({history, *rest}));
      break;
    }
  }
  co_return response;
}

// A run may have no moves, so the pages share out all turns, and either kind of item can end one.
Task<std::optional<int>> PrivacyHandlers::add_history(const ProgressRecord& progress, int latest,
                                                      Room& room,
                                                      v1::ExportPlayerResponse& response) {
  auto moves = co_await stores_.play.moves(progress.key, {1, latest, room.items + 1});
  const std::size_t fit = std::min(count_that_fit(moves, &MoveRecord::size, room.bytes),
                                   static_cast<std::size_t>(room.items));
  int rest = fit < moves.size() ? moves[fit].turn : 0;
  auto runs = co_await stores_.play.runs(progress.key, {rest + 1, latest, room.items + 1});
  if (std::ssize(runs) > room.items) {
    rest = runs.back().first_turn;
    runs.pop_back();
  }
  std::erase_if(moves, [&](const MoveRecord& move) { return move.turn <= rest; });
  room.items -= static_cast<int>(std::max(moves.size(), runs.size()));
  *response.add_histories() = co_await history_of(progress, moves, runs);
  co_return rest > 0 ? std::optional(rest) : std::nullopt;
}

Task<> PrivacyHandlers::add_account(Id player, v1::ExportPlayerResponse& response) {
  *response.mutable_player() = co_await profiles_->player(player);
  for (const DeviceRecord& device : co_await stores_.players.devices(player))
    *response.add_devices() = to_message(device);
  co_await add_skills(player, response);
}

Task<> PrivacyHandlers::add_skills(Id player, v1::ExportPlayerResponse& response) {
  Learned stored;
  for (const GameNumber game : context_.games.known()) stored.players[{player, game}];
  stored = co_await stores_.learned.learned(std::move(stored));
  for (const auto& [key, state] : stored.players) {
    if (state.meetings == 0) continue;
    const learning::Figure figure = learning::figure_of(state.skill.lasting);
    v1::PlayerSkill& skill = *response.add_skills();
    wire::set_game(skill, context_.games.name_of(key.second));
    skill.set_skill(figure.value);
    skill.set_uncertainty(figure.uncertainty);
    skill.set_levels_met(static_cast<int>(state.meetings));
  }
}

Task<std::optional<std::int64_t>> PrivacyHandlers::add_audit(Id player, std::int64_t latest,
                                                             v1::ExportPlayerResponse& response) {
  for (const AuditRecord& record :
       co_await stores_.audit.audit(player, latest, kMovesPerExportPage + 1)) {
    if (response.audit_events_size() == kMovesPerExportPage) co_return record.number;
    // Who banned them is not the player's data.
    (*response.add_audit_events() = to_message(record)).clear_actor();
  }
  co_return std::nullopt;
}

Task<v1::PlayerHistory> PrivacyHandlers::history_of(const ProgressRecord& progress,
                                                    const std::vector<MoveRecord>& moves,
                                                    const std::vector<RunRecord>& runs) {
  const Time now = context_.clock.now();
  v1::PlayerHistory history;
  wire::set_game(history, context_.games.name_of(progress.key.game));
  set_mode(history, context_.playlists.terms_of(progress.key.mode));
  *history.mutable_progress() = co_await play_->shown(progress, now);
  if (progress.key.mode.kind == Mode::kRace)
    *history.mutable_rating() =
        co_await rating_of(stores_.races, progress.key.player, progress.key.game, now);
  for (const MoveRecord& move : moves) *history.add_moves() = to_message(move);
  for (const RunRecord& run : runs) {
    *history.add_runs() = to_message(run, context_, now);
    if (run.race != kNoId)
      *history.add_races() =
          value_of(co_await updater_->settle(run.race, now), "a race that has runs is kept")
              .as_of(now);
    if (!run.flag.empty()) *history.add_flags() = flag_of(run);
  }
  co_return history;
}

}  // namespace stonecutter::service
