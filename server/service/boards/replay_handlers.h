#pragma once

#include "service/api/page.h"
#include "service/boards/board_evidence.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handlers that give a run's moves and levels, a page at a time.
class ReplayHandlers {
 public:
  ReplayHandlers(const HandlerContext& context, BoardStore& boards, PlayStore& play,
                 Catalogue& catalogue, BoardEvidence& evidence)
      : context_(context),
        boards_(&boards),
        play_(&play),
        catalogue_(&catalogue),
        evidence_(&evidence) {}

  Task<v1::GetReplayResponse> get_replay(const Caller& caller, const v1::GetReplayRequest& request);
  // For an operator, so the run need be neither on a board nor public. It leaves `player` unset.
  Task<v1::AdminServiceGetReplayResponse> get_any_replay(
      const v1::AdminServiceGetReplayRequest& request);

 private:
  Task<v1::GetReplayResponse> replay(const RunRecord& run, const Page& page);
  Task<bool> is_on_a_board(const RunRecord& run);

  HandlerContext context_;
  BoardStore* boards_;
  PlayStore* play_;
  Catalogue* catalogue_;
  BoardEvidence* evidence_;
};

}  // namespace stonecutter::service
