#include "service/players/accounts.h"

#include "evidence/crypto.h"
#include "service/api/fields.h"
#include "service/players/names.h"
#include "service/support/ids.h"

namespace stonecutter::service {

Task<std::vector<KeyRecord>> load_token_keys(Store& store) {
  if (auto keys = co_await store.token_keys(); !keys.empty()) co_return keys;
  // If another server adds the first key at the same moment, both go on with the one that won.
  co_await store.commit({AddTokenKey{{1, evidence::random_bytes(32)}}});
  co_return co_await store.token_keys();
}

Accounts::Accounts(Store& store, const Tokens& tokens, const Clock& clock, const Options& options)
    : store_(&store),
      tokens_(&tokens),
      clock_(&clock),
      token_lifetime_(options.token_lifetime),
      sign_ups_(clock, options.sign_up_rate, "new players from one address") {}

Task<v1::SignInResponse> Accounts::sign_in(const Caller& caller, const v1::SignInRequest& request) {
  require_valid(check_device_secret(request.device_secret()));
  if (!request.display_name().empty()) require_valid(check_display_name(request.display_name()));
  // A secret is random, not a password, so a fast hash is enough, and it can be looked up.
  const std::string secret_hash = evidence::sha256("stonecutter.device:" + request.device_secret());

  v1::SignInResponse response;
  auto device = co_await store_->device(secret_hash);
  while (!device) {
    if (request.existing_only()) {
      throw Refusal(Reason::kUnknownDevice,
                    rules::Fault{"deviceSecret",
                                 "belongs to no player; leave out existingOnly to create one"});
    }
    sign_ups_.spend(caller.address);
    device = co_await sign_up(secret_hash, request.display_name());
    response.set_created(device.has_value());
    if (!device) device = co_await store_->device(secret_hash);
  }
  const Claims claims{device->player, device->id, clock_->now() + token_lifetime_};
  response.set_token(tokens_->sign(claims));
  *response.mutable_expire_time() = timestamp_of(claims.expires);
  *response.mutable_player() = co_await player(device->player);
  co_return response;
}

Task<v1::GetPlayerResponse> Accounts::get_player(const Caller& caller,
                                                 const v1::GetPlayerRequest&) {
  v1::GetPlayerResponse response;
  *response.mutable_player() = co_await player(caller.player);
  co_return response;
}

Task<v1::UpdatePlayerResponse> Accounts::update_player(const Caller& caller,
                                                       const v1::UpdatePlayerRequest& request) {
  require_valid(check_display_name(request.display_name()));
  co_await store_->commit({RenamePlayer{caller.player, request.display_name()}});
  v1::UpdatePlayerResponse response;
  *response.mutable_player() = co_await player(caller.player);
  co_return response;
}

Task<std::optional<DeviceRecord>> Accounts::sign_up(std::string secret_hash,
                                                    std::string display_name) {
  PlayerRecord record{new_id(), std::move(display_name), clock_->now()};
  if (record.display_name.empty())
    record.display_name = "Player " + format_id(record.id).substr(12);
  const DeviceRecord device{new_id(), record.id, std::move(secret_hash), record.created};
  if (!co_await store_->commit({AddPlayer{record}, AddDevice{device}})) co_return std::nullopt;
  co_return device;
}

Task<v1::Player> Accounts::player(Id id) {
  const auto record = co_await store_->player(id);
  if (!record) throw unknown_player();
  v1::Player message;
  message.set_id(format_id(record->id));
  message.set_display_name(record->display_name);
  *message.mutable_create_time() = timestamp_of(record->created);
  co_return message;
}

}  // namespace stonecutter::service
