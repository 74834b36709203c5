#pragma once

#include "service/api/authorizer.h"
#include "service/options.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter::service {

// The handlers that show and change a player's name.
class ProfileHandlers {
 public:
  ProfileHandlers(const HandlerContext& context, PlayerStore& store, const Options& options)
      : context_(context), store_(&store), is_blocked_name_(options.is_blocked_name) {}

  Task<v1::GetPlayerResponse> get_player(const Caller& caller, const v1::GetPlayerRequest& request);
  Task<v1::UpdatePlayerResponse> update_player(const Caller& caller,
                                               const v1::UpdatePlayerRequest& request);

  // Throws a Refusal unless a player may choose it.
  void require_allowed_name(const std::string& name) const;
  // Lets the players that 1.0.0 stored be found by name. Call it at the start.
  Task<> index_names();

  // For an id from a token.
  Task<v1::Player> player(Id id);
  // For the playerId of an operator's request.
  Task<PlayerRecord> named_player(const std::string& id);

 private:
  HandlerContext context_;
  PlayerStore* store_;
  std::function<bool(std::string_view)> is_blocked_name_;
};

}  // namespace stonecutter::service
