#pragma once

#include "service/api/authorizer.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handler of AdminService that makes a new key for signing receipts and exports.
class KeyHandlers {
 public:
  explicit KeyHandlers(const HandlerContext& context) : context_(context) {}

  Task<v1::RotateKeysResponse> rotate_keys(const Caller& caller,
                                           const v1::RotateKeysRequest& request);

 private:
  HandlerContext context_;
};

}  // namespace stonecutter::service
