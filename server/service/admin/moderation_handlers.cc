#include "service/admin/moderation_handlers.h"

#include <algorithm>

#include <fmt/core.h>

#include "service/api/fields.h"
#include "service/play/messages.h"
#include "service/players/audit_log.h"
#include "service/players/messages.h"
#include "service/players/text_checks.h"

namespace stonecutter::service {
namespace {

Task<std::vector<std::string>> names_in(const auto& records, DisplayNames& names,
                                        const auto& player_of) {
  std::vector<Id> players(records.size());
  std::ranges::transform(records, players.begin(), player_of);
  return names.of(std::move(players));
}

}  // namespace

Task<v1::ListFlaggedRunsResponse> ModerationHandlers::list_flagged_runs(
    const Caller&, const v1::ListFlaggedRunsRequest& request) {
  const Page page("flagged", request.page_size(), request.page_token());
  auto runs = co_await play_->flagged_runs(page.start_or(Page::kLatest), page.items_to_fetch());
  v1::ListFlaggedRunsResponse response;
  response.set_next_page_token(page.finish(runs, &RunRecord::flag_order));
  const auto names =
      co_await names_in(runs, context_.names, [](const RunRecord& own) { return own.key.player; });
  for (auto name = names.begin(); const RunRecord& run : runs) {
    v1::FlaggedRun& added = *response.add_runs();
    *added.mutable_run() = to_message(run, context_, context_.clock.now());
    added.set_player_id(format_id(run.key.player));
    added.set_evidence(run.flag);
    added.set_display_name(*name++);
    added.set_player_banned(context_.restrictions.of(run.key.player).banned);
  }
  co_return response;
}

Task<v1::AdminServiceGetReplayResponse> ModerationHandlers::get_replay(
    const Caller&, const v1::AdminServiceGetReplayRequest& request) {
  v1::AdminServiceGetReplayResponse response = co_await replays_->get_any_replay(request);
  const PlayerRecord player = co_await profiles_->named_player(response.page().player_id());
  *response.mutable_player() = to_message(player, context_.restrictions);
  co_return response;
}

Task<v1::VoidRunResponse> ModerationHandlers::void_run(const Caller& caller,
                                                       const v1::VoidRunRequest& request) {
  co_await set_status(caller, "VoidRun", request.run_id(), RunStatus::kVoided, request.reason());
  co_return v1::VoidRunResponse();
}

Task<v1::RestoreRunResponse> ModerationHandlers::restore_run(const Caller& caller,
                                                             const v1::RestoreRunRequest& request) {
  const Id player = co_await set_status(caller, "RestoreRun", request.run_id(), RunStatus::kCounted,
                                        request.reason());
  v1::RestoreRunResponse response;
  response.set_player_banned(context_.restrictions.of(player).banned);
  co_return response;
}

Task<v1::BanPlayerResponse> ModerationHandlers::ban_player(const Caller& caller,
                                                           const v1::BanPlayerRequest& request) {
  co_await set_banned(caller, "BanPlayer", request.player_id(), true, request.reason());
  co_return v1::BanPlayerResponse();
}

Task<v1::UnbanPlayerResponse> ModerationHandlers::unban_player(
    const Caller& caller, const v1::UnbanPlayerRequest& request) {
  co_await set_banned(caller, "UnbanPlayer", request.player_id(), false, request.reason());
  co_return v1::UnbanPlayerResponse();
}

Task<v1::RenamePlayerResponse> ModerationHandlers::rename_player(
    const Caller& caller, const v1::RenamePlayerRequest& request) {
  require_valid(check_display_name(request.display_name()));
  const PlayerRecord player = co_await profiles_->named_player(request.player_id());
  const std::string detail =
      fmt::format(R"(from "{}" to "{}")", player.display_name, request.display_name());
  co_await commit_audited(context_, caller,
                          {{}, "RenamePlayer", player.id, kNoId, detail, request.reason()},
                          {RenamePlayer{player.id, request.display_name()}});
  co_return v1::RenamePlayerResponse();
}

Task<v1::ListAuditEventsResponse> ModerationHandlers::list_audit_events(
    const Caller&, const v1::ListAuditEventsRequest& request) {
  const Page page("audit", request.page_size(), request.page_token());
  auto records = co_await audit_->audit(kNoId, page.start_or(Page::kLatest), page.items_to_fetch());
  v1::ListAuditEventsResponse response;
  response.set_next_page_token(page.finish(records, &AuditRecord::number));
  const auto names = co_await names_in(records, context_.names, &AuditRecord::player);
  for (auto name = names.begin(); const AuditRecord& record : records)
    (*response.add_events() = to_message(record)).set_display_name(*name++);
  co_return response;
}

Task<Id> ModerationHandlers::set_status(const Caller& caller, const char* action,
                                        const std::string& run_id, RunStatus status,
                                        const std::string& reason) {
  const auto run = co_await play_->run(parse_id(run_id));
  if (!run) throw Refusal(Reason::kNotFound, rules::Fault{"runId", "no run has this id"});
  co_await commit_audited(context_, caller, {{}, action, run->key.player, run->id, {}, reason},
                          {SetRunStatus{run->key.player, run->id, status}});
  co_return run->key.player;
}

Task<> ModerationHandlers::set_banned(const Caller& caller, const char* action,
                                      const std::string& player_id, bool banned,
                                      const std::string& reason) {
  const Id player = (co_await profiles_->named_player(player_id)).id;
  co_await commit_audited(context_, caller, {{}, action, player, kNoId, {}, reason},
                          {SetBanned{player, banned}});
  co_await updater_->expel(player);
}

}  // namespace stonecutter::service
