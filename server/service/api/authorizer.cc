#include "service/api/authorizer.h"

#include <algorithm>
#include <cctype>

#include "service/support/refusal.h"
#include "service/views/admin_tokens.h"
#include "service/views/restrictions.h"

namespace stonecutter::service {
namespace {

std::string_view bearer_token(std::string_view authorization) {
  constexpr std::string_view kScheme = "bearer ";
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  if (!std::ranges::equal(authorization.substr(0, kScheme.size()), kScheme, {}, lower)) return {};
  return authorization.substr(
      std::min(authorization.find_first_not_of(' ', kScheme.size()), authorization.size()));
}

}  // namespace

Authorizer::Authorizer(const Keyring& keys, const Restrictions& restrictions,
                       const AdminTokens& admin_tokens, const Clock& clock, Options options)
    : keys_(&keys),
      restrictions_(&restrictions),
      admin_tokens_(&admin_tokens),
      clock_(&clock),
      by_player_(clock, options.player_rate, "calls by one player"),
      by_address_(clock, options.address_rate, "calls without a token from one address") {}

Caller Authorizer::admit(Access access, const Credentials& credentials) {
  if (auto token = is_for_operators(access)
                       ? admin_tokens_->find(bearer_token(credentials.authorization))
                       : std::nullopt) {
    if (access == Access::kAdmin && token->role != AdminRole::kFull)
      throw Refusal(Reason::kAdminOnly, "this needs a full admin token, not one for support");
    return {.address = credentials.address, .actor = std::move(token->name)};
  }
  Claims claims;
  if (access == Access::kAnyone) {
    by_address_.spend(credentials.address());
  } else {
    try {
      claims = authenticate(access, credentials);
    } catch (const Refusal&) {
      // A token that does not hold must buy no more calls than none.
      by_address_.spend(credentials.address());
      throw;
    }
    by_player_.spend(evidence::format_id(claims.player));
  }
  return {claims, credentials.address};
}

bool Authorizer::is_admin(std::string_view authorization) const {
  const auto token = admin_tokens_->find(bearer_token(authorization));
  return token && token->role == AdminRole::kFull;
}

Claims Authorizer::authenticate(Access access, const Credentials& credentials) const {
  const std::string_view token = bearer_token(credentials.authorization);
  const std::string wanted = is_for_operators(access) ? "the admin token" : "a token from SignIn";
  if (token.empty()) {
    throw Refusal(Reason::kTokenMissing,
                  "send " + wanted + " as \"authorization: Bearer <token>\"");
  }
  const auto claims = read_token(token, *keys_);
  if (!claims) throw Refusal(Reason::kTokenInvalid, "the token is not valid here; send " + wanted);
  if (is_for_operators(access)) {
    throw Refusal(Reason::kAdminOnly, "this method needs the admin token, not a player's");
  }
  if (clock_->now() >= claims->expires ||
      !restrictions_->remembers_all_after(claims->last_ending)) {
    throw Refusal(Reason::kTokenExpired, "the token has expired; call SignIn again");
  }
  const Restriction restriction = restrictions_->of(claims->player);
  if (restriction.deleted) throw unknown_player();
  if (claims->generation < restriction.token_generation)
    throw Refusal(Reason::kTokenInvalid, "the player has signed out everywhere; call SignIn again");
  if (restriction.banned && access == Access::kPlayer)
    throw Refusal(Reason::kPlayerBanned, "the player is banned");
  return *claims;
}

}  // namespace stonecutter::service
