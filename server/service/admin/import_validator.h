#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "service/support/cache.h"
#include "service/support/worker_pool.h"
#include "service/views/games.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

struct ValidatedLevel {
  v1::Level level;                                    // Proved and rated.
  v1::ImportStatus status = v1::IMPORT_STATUS_ADDED;  // What importing it now would do.
};

// Validates, solves and rates levels from outside, on every core at the lowest priority. Any
// thread may call it.
class ImportValidator {
 public:
  ImportValidator(LevelStore& store, const Games& games);

  // In the order given. Throws a Refusal that names the first level that is not fit.
  Task<std::vector<ValidatedLevel>> validate(
      const google::protobuf::RepeatedPtrField<v1::Level>& levels);

  // Gives up on what is being validated, so that a long import cannot hold up a shutdown.
  void stop() { stopping_ = true; }

 private:
  LevelStore* store_;
  const Games* games_;
  WorkerPool worker_;
  // By the level as it was given, since its solution can change what the solver finds.
  Cache<std::string, std::string> proved_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
