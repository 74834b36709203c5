#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "service/api/authorizer.h"
#include "service/catalogue/level_messages.h"
#include "service/limits.h"
#include "service/support/cache.h"
#include "service/support/worker_pool.h"
#include "service/views/games.h"
#include "service/views/handler_context.h"
#include "service/views/per_program.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

struct ValidatedLevel {
  v1::Level level;                                    // Proved and rated.
  v1::ImportStatus status = v1::IMPORT_STATUS_ADDED;  // What importing it now would do.
  std::optional<LevelUse> stored_as;
};

// Validates, solves and rates levels from outside, on every core, a slice at a time. Any
// thread may call it.
class ImportValidator {
 public:
  ImportValidator(const HandlerContext& context, LevelStore& store);

  // In the order given. Throws a Refusal that names the first level that is not fit.
  Task<std::vector<ValidatedLevel>> validate(
      const Caller& caller, const google::protobuf::RepeatedPtrField<v1::Level>& levels);

  // Gives up on what is being validated, so that a long import cannot hold up a shutdown.
  void stop() { stopping_ = true; }

 private:
  using Levels = google::protobuf::RepeatedPtrField<v1::Level>;
  using Known = std::map<std::string, ValidatedLevel>;

  // A program that hangs holds up only the imports of its own game.
  struct Prover {
    std::atomic<int> free_permits = kMostImportsWaiting;
    WorkerPool thread{1, kMostImportsWaiting, WorkerPool::Priority::kNormal};
  };

  Prover& prover_for(const Levels& levels);
  Task<> in_slices(const Caller& caller, Prover& prover, std::size_t count, unsigned threads,
                   const std::function<void(std::size_t)>& work);
  Task<Known> stored_among(const Caller& caller, const std::vector<std::string>& ids);
  v1::Level proved(const v1::Level& given, const GivenLevel& parsed, std::size_t index);

  HandlerContext context_;
  LevelStore* store_;
  PerProgram<Prover> provers_;
  // By the level as it was given, since its solution can change what the solver finds.
  Cache<std::string, std::string> proved_;
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
