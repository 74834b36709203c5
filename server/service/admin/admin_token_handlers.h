#pragma once

#include "service/api/authorizer.h"
#include "service/views/admin_tokens.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/admin_token.pb.h"

namespace stonecutter::service {

// The handlers that show, give out and take back operators' named tokens.
class AdminTokenHandlers {
 public:
  AdminTokenHandlers(const HandlerContext& context, const AdminTokens& tokens)
      : context_(context), tokens_(&tokens) {}

  Task<v1::GetAdminTokenResponse> get(const Caller& caller,
                                      const v1::GetAdminTokenRequest& request);
  Task<v1::CreateAdminTokenResponse> create(const Caller& caller,
                                            const v1::CreateAdminTokenRequest& request);
  Task<v1::ListAdminTokensResponse> list(const Caller& caller,
                                         const v1::ListAdminTokensRequest& request);
  Task<v1::RevokeAdminTokenResponse> revoke(const Caller& caller,
                                            const v1::RevokeAdminTokenRequest& request);

 private:
  HandlerContext context_;
  const AdminTokens* tokens_;
};

}  // namespace stonecutter::service
