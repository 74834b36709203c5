#include "service/admin/level_viewing_handlers.h"

#include <fmt/core.h>

#include "service/api/fields.h"
#include "service/players/audit_log.h"

namespace stonecutter::service {

Task<v1::AdminServiceGetLevelResponse> LevelViewingHandlers::get(
    const Caller& caller, const v1::AdminServiceGetLevelRequest& request) {
  const LevelRecord record = co_await level_with_id(*store_, request.id(), "id");
  v1::AdminServiceGetLevelResponse response;
  response.set_secret(co_await note_if_secret(caller, "GetLevel", record));
  *response.mutable_level() = stored_message<v1::Level>(record.message);
  *response.mutable_stats() = co_await stats_->stats_of(caller, record);
  co_return response;
}

Task<v1::AdminServiceDrawLevelResponse> LevelViewingHandlers::draw(
    const Caller& caller, const v1::AdminServiceDrawLevelRequest& request) {
  if (request.with_solution() && request.has_move())
    require_valid(rules::Fault{"withSolution", "cannot go with move"});
  const LevelRecord record = co_await level_with_id(*store_, request.id(), "id");
  co_await note_if_secret(caller, "DrawLevel", record);
  const auto level = stored_message<v1::Level>(record.message);
  const v1::Move* move = request.has_move() ? &request.move() : nullptr;
  if (request.with_solution()) move = &level.solution();
  v1::AdminServiceDrawLevelResponse response;
  response.set_svg(co_await pictures_->draw(caller, record.entry, move));
  co_return response;
}

// Support reads the log, so it names no level.
Task<bool> LevelViewingHandlers::note_if_secret(const Caller& caller, const char* action,
                                                const LevelRecord& level) {
  if (context_.playlists.is_public(level, context_.clock.now())) co_return false;
  const std::string_view game = context_.games.name_of(level.entry.game);
  const std::string key = fmt::format("{} {} {}", caller.actor, action, game);
  const auto turn = co_await noting_.lock(std::hash<std::string>()(key));
  const Time now(context_.clock.elapsed());
  if (now < covered_until_.get(key).value_or(now)) co_return true;
  const std::string detail = fmt::format("secret levels of {}", game);
  co_await commit_audited(context_, caller, {.action = action, .detail = detail});
  covered_until_.put(key, now + kTimeCoveredByEntry);
  co_return true;
}

}  // namespace stonecutter::service
