#include "service/players/audit_log.h"

#include "service/api/fields.h"
#include "service/players/text_checks.h"

namespace stonecutter::service {

AddAudit audit_entry(const HandlerContext& context, const Caller& caller, AuditRecord record) {
  require_valid(check_reason(record.reason));
  record.time = context.clock.now();
  record.actor = caller.actor;
  return {std::move(record)};
}

Task<bool> commit_audited(const HandlerContext& context, const Caller& caller, AuditRecord record,
                          std::vector<Write> writes) {
  writes.emplace_back(audit_entry(context, caller, std::move(record)));
  return context.feed.commit(std::move(writes));
}

v1::AuditEvent to_message(const AuditRecord& record) {
  v1::AuditEvent event;
  *event.mutable_time() = timestamp_of(record.time);
  event.set_action(record.action);
  event.set_player_id(format_id(record.player));
  event.set_run_id(format_id(record.run));
  event.set_detail(record.detail);
  event.set_reason(record.reason);
  event.set_actor(record.actor);
  return event;
}

}  // namespace stonecutter::service
