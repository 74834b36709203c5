#pragma once

#include <atomic>

#include "service/api/api.h"
#include "service/boards/board_evidence.h"

namespace stonecutter::service {

// The handler that writes a board as one signed file: see docs/verification.md.
class ExportHandlers {
 public:
  ExportHandlers(const HandlerContext& context, BoardEvidence& evidence, std::string issuer);

  Task<> export_board(const Caller& caller, const v1::ExportBoardRequest& request,
                      const Send& send);

 private:
  HandlerContext context_;
  BoardEvidence* evidence_;
  std::string issuer_;
  std::atomic<int> free_permits_;
};

}  // namespace stonecutter::service
