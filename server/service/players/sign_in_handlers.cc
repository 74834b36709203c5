#include "service/players/sign_in_handlers.h"

#include "service/api/fields.h"
#include "service/players/identity_token.h"
#include "service/players/link_codes.h"
#include "service/players/text_checks.h"

namespace stonecutter::service {

SignInHandlers::SignInHandlers(const HandlerContext& context, PlayerStore& store,
                               ProfileHandlers& profiles, const Options& options)
    : context_(context),
      store_(&store),
      profiles_(&profiles),
      token_lifetime_(options.token_lifetime_seconds),
      identity_provider_(options.identity_provider),
      sign_ups_(context.clock, options.in_force(options.sign_up_rate),
                "new players from one address"),
      // Each pushes an older one out of memory: see kEndingsRemembered.
      sign_outs_(context.clock, options.in_force(options.sign_up_rate),
                 "sign-outs from one address"),
      link_codes_(context.clock, options.in_force(options.link_code_rate),
                  "link codes made or tried from one address") {}

Task<v1::SignInResponse> SignInHandlers::sign_in(const Caller& caller,
                                                 const v1::SignInRequest& request) {
  const DeviceRecord wanted = device_in(request);
  if (!request.display_name().empty()) require_valid(check_display_name(request.display_name()));
  if (!request.link_code().empty()) {
    link_codes_.spend(caller.address());
    co_await link(wanted, link_code_hash(request.link_code()));
  }

  v1::SignInResponse response;
  const std::int64_t last_ending = context_.restrictions.last_ending();
  auto device = co_await store_->device(wanted.secret_hash);
  if (!device && !request.existing_only() && request.link_code().empty()) {
    sign_ups_.spend(caller.address());
    // If another call signs the device up first, this one signs in as that player.
    response.set_created(co_await sign_up(wanted, request.display_name(), caller.source));
    device = co_await store_->device(wanted.secret_hash);
  }
  if (!device) {
    throw Refusal(Reason::kUnknownDevice,
                  rules::Fault{wanted.identity ? "identityToken" : "deviceSecret",
                               "belongs to no player; leave out existingOnly to create one"});
  }
  const Claims claims{device->player,
                      device->id,
                      device->token_generation,
                      device->identity,
                      context_.clock.now() + token_lifetime_,
                      last_ending};
  response.set_token(sign_token(claims, context_.keys));
  *response.mutable_expire_time() = timestamp_of(claims.expires);
  *response.mutable_player() = co_await profiles_->player(device->player);
  co_return response;
}

Task<v1::CreateLinkCodeResponse> SignInHandlers::create_link_code(
    const Caller& caller, const v1::CreateLinkCodeRequest&) {
  link_codes_.spend(caller.address());
  const Time expires = context_.clock.now() + kLinkCodeLifetime;
  v1::CreateLinkCodeResponse response;
  response.set_link_code(new_link_code());
  *response.mutable_expire_time() = timestamp_of(expires);
  if (!co_await context_.feed.commit(
          {SetLinkCode{caller.player, link_code_hash(response.link_code()), expires}},
          caller.source))
    throw unknown_player();
  co_return response;
}

Task<v1::SignOutEverywhereResponse> SignInHandlers::sign_out_everywhere(
    const Caller& caller, const v1::SignOutEverywhereRequest&) {
  sign_outs_.spend(caller.address());
  if (!co_await context_.feed.commit({SignOut{caller.player, caller.device, context_.clock.now()}},
                                     caller.source))
    throw unknown_player();
  co_return v1::SignOutEverywhereResponse();
}

DeviceRecord SignInHandlers::device_in(const v1::SignInRequest& request) const {
  DeviceRecord device{.id = evidence::new_id(),
                      .created = context_.clock.now(),
                      .identity = !request.identity_token().empty()};
  if (!device.identity) {
    require_valid(check_device_secret(request.device_secret()));
    // A secret is random, not a password, so a fast hash is enough, and it can be looked up.
    device.secret_hash = evidence::sha256("stonecutter.device:" + request.device_secret());
    return device;
  }
  if (!identity_provider_)
    require_valid(rules::Fault{"identityToken",
                               "this server trusts no identity provider; send a deviceSecret"});
  if (!request.link_code().empty())
    require_valid(
        rules::Fault{"linkCode", "joins a deviceSecret, and cannot go with an identityToken"});
  const std::string subject =
      subject_of(*identity_provider_, request.identity_token(), device.created);
  device.secret_hash = evidence::sha256(
      "stonecutter.identity:" + evidence::sha256(identity_provider_->issuer) + subject);
  return device;
}

Task<bool> SignInHandlers::sign_up(DeviceRecord device, std::string display_name, Source source) {
  device.player = evidence::new_id();
  if (display_name.empty()) display_name = "Player " + format_id(device.player).substr(12);
  return context_.feed.commit(
      {AddPlayer{{device.player, std::move(display_name), device.created}}, AddDevice{device}},
      source);
}

Task<> SignInHandlers::link(DeviceRecord device, std::string code_hash) {
  auto code = co_await store_->link_code(code_hash);
  const bool live = code && code->used_by == kNoId && device.created < code->expires &&
                    !context_.clock.is_yet_to_come(code->expires - kLinkCodeLifetime);
  if (live) {
    device.player = code->player;
    if (co_await context_.feed.commit({UseLinkCode{code_hash, device.id}, AddDevice{device}}))
      co_return;
  }
  // The reply to this very call may have been lost before.
  const auto existing = co_await store_->device(device.secret_hash);
  if (code && existing && existing->player == code->player) co_return;
  if (live && existing) {
    throw Refusal(Reason::kDeviceInUse,
                  rules::Fault{"deviceSecret",
                               "belongs to another player, who would be lost; link a new secret"});
  }
  throw Refusal(
      Reason::kLinkCodeInvalid,
      rules::Fault{"linkCode", "is wrong, used or expired, or its player has " +
                                   std::to_string(kMostDevices) + " devices; make a new one"});
}

}  // namespace stonecutter::service
