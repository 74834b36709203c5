#pragma once

#include "service/api/authorizer.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter::service {

// The handlers that show and change a player's name.
class ProfileHandlers {
 public:
  ProfileHandlers(const HandlerContext& context, PlayerStore& store)
      : context_(context), store_(&store) {}

  Task<v1::GetPlayerResponse> get_player(const Caller& caller, const v1::GetPlayerRequest& request);
  Task<v1::UpdatePlayerResponse> update_player(const Caller& caller,
                                               const v1::UpdatePlayerRequest& request);

  // For an id from a token.
  Task<v1::Player> player(Id id);
  // For the playerId of an operator's request.
  Task<PlayerRecord> named_player(const std::string& id);

 private:
  HandlerContext context_;
  PlayerStore* store_;
};

}  // namespace stonecutter::service
