#include "service/admin/admin_token_handlers.h"

#include <algorithm>

#include <fmt/core.h>

#include "service/api/fields.h"
#include "service/players/audit_log.h"

namespace stonecutter::service {
namespace {

void require_token_name(const std::string& name) {
  if (name == AdminTokens::kOwnName)
    require_valid(
        rules::Fault{"name", "is the server's own token's, which is changed in its file"});
  if (name.empty() || name.size() > kLongestAdminTokenName ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._@+-") != std::string::npos)
    require_valid(rules::Fault{
        "name", fmt::format("must be 1 to {} of a-z, 0-9 and . _ @ + -", kLongestAdminTokenName)});
}

v1::AdminToken to_message(const AdminTokenRecord& token) {
  v1::AdminToken message;
  message.set_name(token.name);
  message.set_role(static_cast<v1::AdminRole>(token.role));
  *message.mutable_create_time() = timestamp_of(token.created);
  return message;
}

}  // namespace

Task<v1::GetAdminTokenResponse> AdminTokenHandlers::get(const Caller& caller,
                                                        const v1::GetAdminTokenRequest&) {
  v1::GetAdminTokenResponse response;
  v1::AdminToken& own = *response.mutable_admin_token();
  if (caller.actor == AdminTokens::kOwnName) {
    own.set_name(caller.actor);
    own.set_role(v1::ADMIN_ROLE_FULL);
    co_return response;
  }
  const std::vector<AdminTokenRecord> named = tokens_->named();
  const auto found = std::ranges::find(named, caller.actor, &AdminTokenRecord::name);
  if (found == named.end()) throw Refusal(Reason::kTokenInvalid, "the token has just been revoked");
  own = to_message(*found);
  co_return response;
}

Task<v1::CreateAdminTokenResponse> AdminTokenHandlers::create(
    const Caller& caller, const v1::CreateAdminTokenRequest& request) {
  require_token_name(request.name());
  if (request.role() == v1::ADMIN_ROLE_UNSPECIFIED)
    require_valid(rules::Fault{"role", "must be ADMIN_ROLE_FULL or ADMIN_ROLE_SUPPORT"});
  v1::CreateAdminTokenResponse response;
  response.set_token(AdminTokens::new_token());
  const AdminTokenRecord token{request.name(), static_cast<AdminRole>(request.role()),
                               AdminTokens::hash_of(response.token()), context_.clock.now()};
  *response.mutable_admin_token() = to_message(token);
  const std::string detail =
      token.name + (token.role == AdminRole::kFull ? ", full" : ", for support");
  if (co_await commit_audited(context_, caller, {.action = "CreateAdminToken", .detail = detail},
                              {AddAdminToken{token}}))
    co_return response;
  if (std::ssize(tokens_->named()) >= kMostAdminTokens)
    require_valid(rules::Fault{
        "name", fmt::format("would be one more than the limit of {} tokens; revoke some",
                            kMostAdminTokens)});
  throw Refusal(
      Reason::kNameInUse,
      rules::Fault{"name", "is another token's; revoke that one, or choose another name"});
}

Task<v1::ListAdminTokensResponse> AdminTokenHandlers::list(const Caller&,
                                                           const v1::ListAdminTokensRequest&) {
  v1::ListAdminTokensResponse response;
  for (const AdminTokenRecord& token : tokens_->named())
    *response.add_admin_tokens() = to_message(token);
  co_return response;
}

Task<v1::RevokeAdminTokenResponse> AdminTokenHandlers::revoke(
    const Caller& caller, const v1::RevokeAdminTokenRequest& request) {
  require_token_name(request.name());
  if (!co_await commit_audited(
          context_, caller,
          {.action = "RevokeAdminToken", .detail = request.name(), .reason = request.reason()},
          {RemoveAdminToken{request.name()}}))
    throw Refusal(Reason::kNotFound, rules::Fault{"name", "no token has this name"});
  co_return v1::RevokeAdminTokenResponse();
}

}  // namespace stonecutter::service
