#pragma once

#include <atomic>

#include "service/boards/board_evidence.h"
#include "service/limits.h"
#include "service/support/worker_pool.h"
#include "service/views/per_program.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handler of AdminService that checks each entry of a board as the verifier would.
class BoardCheckHandlers {
 public:
  BoardCheckHandlers(const HandlerContext& context, BoardEvidence& evidence)
      : context_(context), evidence_(&evidence), checkers_(context.games) {}

  Task<v1::VerifyBoardResponse> verify_board(const Caller& caller,
                                             const v1::VerifyBoardRequest& request);

  // Gives up on a board that is being verified, so that it cannot hold up a shutdown.
  void stop() { stopping_ = true; }

 private:
  struct Checker {
    WorkerPool thread{1, kMostChecksWaiting, WorkerPool::Priority::kNormal};
  };

  // What a verifier would find wrong with the entry.
  Task<std::optional<evidence::EntryFailure>> check(const HostedGame& game, v1::ExportEntry entry,
                                                    const evidence::BoardTerms& terms);

  HandlerContext context_;
  BoardEvidence* evidence_;
  PerProgram<Checker> checkers_;  // They may wait for a game's program.
  std::atomic<bool> stopping_ = false;
};

}  // namespace stonecutter::service
