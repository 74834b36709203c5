#include "service/players/profile_handlers.h"

#include "service/api/fields.h"
#include "service/players/messages.h"
#include "service/players/text_checks.h"

namespace stonecutter::service {

Task<v1::GetPlayerResponse> ProfileHandlers::get_player(const Caller& caller,
                                                        const v1::GetPlayerRequest&) {
  v1::GetPlayerResponse response;
  *response.mutable_player() = co_await player(caller.player);
  co_return response;
}

Task<v1::UpdatePlayerResponse> ProfileHandlers::update_player(
    const Caller& caller, const v1::UpdatePlayerRequest& request) {
  require_allowed_name(request.display_name());
  co_await context_.feed.commit({RenamePlayer{caller.player, request.display_name()}},
                                caller.source);
  v1::UpdatePlayerResponse response;
  *response.mutable_player() = co_await player(caller.player);
  co_return response;
}

void ProfileHandlers::require_allowed_name(const std::string& name) const {
  require_valid(check_display_name(name));
  if (is_blocked_name_ && is_blocked_name_(name))
    require_valid(rules::Fault{"displayName", "is not allowed here; choose another"});
}

Task<> ProfileHandlers::index_names() {
  while (true) {
    std::vector<Write> writes;
    for (PlayerRecord& player : co_await store_->players_not_indexed(kRowsWrittenInSlice))
      writes.emplace_back(IndexName{std::move(player)});
    if (writes.empty()) co_return;
    co_await context_.feed.commit(std::move(writes));
  }
}

Task<v1::Player> ProfileHandlers::player(Id id) {
  const auto records = co_await store_->players({id});
  if (records.empty()) throw unknown_player();
  co_return to_message(records[0], context_.restrictions);
}

Task<PlayerRecord> ProfileHandlers::named_player(const std::string& id) {
  auto records = co_await store_->players({parse_id(id)});
  if (records.empty())
    throw Refusal(Reason::kNotFound, rules::Fault{"playerId", "no player has this id"});
  co_return std::move(records[0]);
}

}  // namespace stonecutter::service
