#include "service/players/profile_handlers.h"

#include "service/api/fields.h"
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
  require_valid(check_display_name(request.display_name()));
  co_await context_.feed.commit({RenamePlayer{caller.player, request.display_name()}},
                                caller.source);
  v1::UpdatePlayerResponse response;
  *response.mutable_player() = co_await player(caller.player);
  co_return response;
}

Task<v1::Player> ProfileHandlers::player(Id id) {
  const auto records = co_await store_->players({id});
  if (records.empty()) throw unknown_player();
  v1::Player message;
  message.set_id(format_id(id));
  message.set_display_name(records[0].display_name);
  *message.mutable_create_time() = timestamp_of(records[0].created);
  message.set_banned(context_.restrictions.of(id).banned);
  co_return message;
}

Task<PlayerRecord> ProfileHandlers::named_player(const std::string& id) {
  auto records = co_await store_->players({parse_id(id)});
  if (records.empty())
    throw Refusal(Reason::kNotFound, rules::Fault{"playerId", "no player has this id"});
  co_return std::move(records[0]);
}

}  // namespace stonecutter::service
