#pragma once

#include <string>
#include <vector>

#include "service/ports/keys.h"
#include "service/ports/view_update.h"
#include "service/support/task.h"

// The log of what operators did.
namespace stonecutter::service {

struct AuditRecord {
  Time time;
  std::string action;
  Id player = kNoId;
  Id run = kNoId;
  std::string detail;
  std::string reason;
  std::int64_t number = 0;  // Given by the store.
  std::string actor;        // The name of an admin token.
};

// Always holds.
struct AddAudit {
  static constexpr ViewUpdate kViewUpdate = ViewUpdate::kNever;
  AuditRecord record;
};

class AuditStore {
 public:
  virtual ~AuditStore() = default;

  // Down from the number `latest`. About everyone, if `player` is kNoId.
  virtual Task<std::vector<AuditRecord>> audit(Id player, std::int64_t latest, int limit) = 0;
};

}  // namespace stonecutter::service
