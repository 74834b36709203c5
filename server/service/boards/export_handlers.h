#pragma once

#include "service/api/api.h"
#include "service/boards/board_evidence.h"
#include "service/boards/export_writer.h"
#include "service/limits.h"
#include "service/support/shares.h"

namespace stonecutter::service {

// The handler that writes a board as one signed file: see docs/verification.md.
class ExportHandlers {
 public:
  ExportHandlers(const HandlerContext& context, BoardEvidence& evidence, std::string issuer);

  Task<> export_board(const Caller& caller, const v1::ExportBoardRequest& request,
                      const Send& send);

 private:
  // The lines of the next few entries. Empty at the end.
  Task<std::string> next_entries(BoardEvidence::Contents& contents, ExportWriter& writer);

  HandlerContext context_;
  BoardEvidence* evidence_;
  std::string issuer_;
  Shares slots_{kMostExportsAtOnce};
};

}  // namespace stonecutter::service
