#pragma once

#include <vector>

#include "service/api/authorizer.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/player_service.pb.h"

namespace stonecutter::service {

// The entry for what an operator is doing now. Throws a Refusal if its reason is too long.
AddAudit audit_entry(const HandlerContext& context, const Caller& caller, AuditRecord record);

// Commits an operator's writes together with their entry.
Task<bool> commit_audited(const HandlerContext& context, const Caller& caller, AuditRecord record,
                          std::vector<Write> writes = {});

v1::AuditEvent to_message(const AuditRecord& record);

}  // namespace stonecutter::service
