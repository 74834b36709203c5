#include "service/admin/key_handlers.h"

#include "service/players/audit_log.h"

namespace stonecutter::service {

Task<v1::RotateKeysResponse> KeyHandlers::rotate_keys(const Caller& caller,
                                                      const v1::RotateKeysRequest&) {
  v1::RotateKeysResponse response;
  for (bool added = false; !added;) {
    const AddKey next = context_.keys.next_key(KeyPurpose::kEvidence);
    response.set_key_id(evidence::SigningKey(next.key.secret).id());
    added = co_await commit_audited(context_, caller,
                                    {.action = "RotateKeys", .detail = response.key_id()}, {next});
  }
  co_return response;
}

}  // namespace stonecutter::service
