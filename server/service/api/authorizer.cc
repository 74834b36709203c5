#include "service/api/authorizer.h"

#include <algorithm>
#include <cctype>

#include "evidence/crypto.h"
#include "service/support/refusal.h"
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

Authorizer::Authorizer(const Keyring& keys, const Restrictions& restrictions, const Clock& clock,
                       Options options)
    : keys_(&keys),
      restrictions_(&restrictions),
      clock_(&clock),
      admin_token_(std::move(options.admin_token)),
      by_player_(clock, options.player_rate, "calls by one player"),
      by_address_(clock, options.address_rate, "calls without a token from one address") {}

Caller Authorizer::admit(Access access, const Credentials& credentials) {
  Claims claims;
  if (access == Access::kAnyone) {
    by_address_.spend(credentials.address());
  } else if (access != Access::kAdmin || !is_admin(credentials.authorization)) {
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
  return !admin_token_.empty() && evidence::same_secret(bearer_token(authorization), admin_token_);
}

Claims Authorizer::authenticate(Access access, const Credentials& credentials) const {
  const std::string_view token = bearer_token(credentials.authorization);
  const std::string wanted = access == Access::kAdmin ? "the admin token" : "a token from SignIn";
  if (token.empty()) {
    throw Refusal(Reason::kTokenMissing,
                  "send " + wanted + " as \"authorization: Bearer <token>\"");
  }
  const auto claims = read_token(token, *keys_);
  if (!claims) throw Refusal(Reason::kTokenInvalid, "the token is not valid here; send " + wanted);
  if (access == Access::kAdmin) {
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
