#include "service/players/sign_in_handlers.h"

#include "service/api/fields.h"
#include "service/players/link_codes.h"
#include "service/players/text_checks.h"

namespace stonecutter::service {

SignInHandlers::SignInHandlers(const HandlerContext& context, PlayerStore& store,
                               ProfileHandlers& profiles, Identities& identities,
                               const CarryOvers& carry_overs, RaceUpdater& updater,
                               const Options& options)
    : context_(context),
      store_(&store),
      profiles_(&profiles),
      identities_(&identities),
      carry_overs_(&carry_overs),
      updater_(&updater),
      token_lifetime_(options.token_lifetime_seconds),
      sign_ups_(context.clock, options.in_force(options.sign_up_rate),
                "new players from one address"),
      // Each pushes an older one out of memory: see kEndingsRemembered.
      sign_outs_(context.clock, options.in_force(options.sign_up_rate),
                 "sign-outs from one address"),
      link_codes_(context.clock, options.in_force(options.link_code_rate),
                  "link codes made or tried from one address") {}

Task<> SignInHandlers::add_session(Claims claims, auto& response) {
  claims.expires = context_.clock.now() + token_lifetime_;
  response.set_token(sign_token(claims, context_.keys));
  *response.mutable_expire_time() = timestamp_of(claims.expires);
  *response.mutable_player() = co_await profiles_->player(claims.player);
}

Task<v1::SignInResponse> SignInHandlers::sign_in(const Caller& caller,
                                                 const v1::SignInRequest& request) {
  const Newcomer newcomer = co_await newcomer_in(request);
  const DeviceRecord& wanted = newcomer.device;
  if (!request.link_code().empty()) {
    link_codes_.spend(caller.address());
    co_await link(wanted, link_code_hash(request.link_code()));
  }

  v1::SignInResponse response;
  const std::int64_t last_ending = context_.restrictions.last_ending();
  auto device = co_await store_->device(wanted.secret_hash);
  if (!device && !request.existing_only() && request.link_code().empty()) {
    // Only now, since a client may send its name every time, and the rules for names may tighten.
    if (!request.display_name().empty()) profiles_->require_allowed_name(request.display_name());
    sign_ups_.spend(caller.address());
    // If another call signs the device up first, this one signs in as that player.
    response.set_created(co_await sign_up(newcomer, request.display_name(), caller.source));
    device = co_await store_->device(wanted.secret_hash);
  }
  if (!device) {
    throw Refusal(Reason::kUnknownDevice,
                  rules::Fault{wanted.identity ? "identityToken" : "deviceSecret",
                               "belongs to no player; leave out existingOnly to create one"});
  }
  co_await add_session(
      {device->player, device->id, device->token_generation, device->identity, {}, last_ending},
      response);
  // 1.0.0 kept no subject.
  if (response.player().subject().empty() && device->identity) {
    co_await context_.feed.commit({SetSubject{device->player, device->id, newcomer.subject}},
                                  caller.source);
    response.mutable_player()->set_subject(newcomer.subject);
  }
  co_return response;
}

Task<v1::LinkIdentityResponse> SignInHandlers::link_identity(
    const Caller& caller, const v1::LinkIdentityRequest& request) {
  if (request.identity_token().empty()) require_valid(rules::Fault{"identityToken", "is missing"});
  Newcomer newcomer = co_await identity_in(request.identity_token());
  newcomer.device.player = caller.player;
  // It is the caller's already if the reply to this very call was lost.
  auto linked = co_await store_->device(newcomer.device.secret_hash);
  if (!linked) {
    co_await context_.feed.commit(writes_to_add(newcomer), caller.source);
    linked = co_await store_->device(newcomer.device.secret_hash);
  }
  v1::LinkIdentityResponse response;
  Claims claims = static_cast<const Claims&>(caller);
  claims.known = true;
  co_await add_session(claims, response);
  if (!linked)
    throw Refusal(
        Reason::kAlreadyLinked,
        rules::Fault{"identityToken", "is not of the identity that this player has already"});
  if (linked->player != caller.player) {
    throw Refusal(Reason::kIdentityInUse,
                  rules::Fault{"identityToken",
                               "has another player already; call SignIn with it to go on as them"});
  }
  if (response.player().banned()) co_await updater_->expel(caller.player);
  co_return response;
}

Task<v1::CreateLinkCodeResponse> SignInHandlers::create_link_code(
    const Caller& caller, const v1::CreateLinkCodeRequest&) {
  link_codes_.spend(caller.address());
  v1::CreateLinkCodeResponse response;
  if (!co_await context_.feed.commit(
          {new_link_code(caller.player, context_.clock.now(), kLinkCodeLifetime, response)},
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

Task<SignInHandlers::Newcomer> SignInHandlers::newcomer_in(const v1::SignInRequest& request) {
  if (request.identity_token().empty()) {
    require_valid(check_device_secret(request.device_secret()));
    // A secret is random, not a password, so a fast hash is enough, and it can be looked up.
    const std::string hash = evidence::sha256("stonecutter.device:" + request.device_secret());
    co_return Newcomer{{evidence::new_id(), kNoId, hash, context_.clock.now()}};
  }
  if (!request.link_code().empty())
    require_valid(
        rules::Fault{"linkCode", "joins a deviceSecret, and cannot go with an identityToken"});
  co_return co_await identity_in(request.identity_token());
}

Task<SignInHandlers::Newcomer> SignInHandlers::identity_in(const std::string& token) {
  const std::string subject = co_await identities_->subject_of(token);
  co_return Newcomer{
      {evidence::new_id(), kNoId, identities_->device_hash(subject), context_.clock.now(), true},
      subject};
}

std::vector<Write> SignInHandlers::writes_to_add(const Newcomer& newcomer) const {
  const auto& [device, subject] = newcomer;
  if (!device.identity) return {AddDevice{device}};
  return {AddDevice{device}, SetSubject{device.player, device.id, subject},
          carry_overs_->on_arriving(device)};
}

Task<bool> SignInHandlers::sign_up(Newcomer newcomer, std::string display_name, Source source) {
  const Id player = newcomer.device.player = evidence::new_id();
  if (display_name.empty()) display_name = "Player " + format_id(player).substr(12);
  std::vector<Write> writes = writes_to_add(newcomer);
  writes.insert(writes.begin(),
                AddPlayer{{player, std::move(display_name), newcomer.device.created}});
  return context_.feed.commit(std::move(writes), source);
}

Task<> SignInHandlers::link(DeviceRecord device, std::string code_hash) {
  auto code = co_await store_->link_code(code_hash);
  const bool live = code && code->used_by == kNoId && device.created < code->expires &&
                    !context_.clock.is_yet_to_come(code->created);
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
