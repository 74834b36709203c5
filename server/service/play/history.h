#pragma once

#include "service/api/gate.h"
#include "service/ports/store.h"
#include "stonecutter/v1/play_service.pb.h"

namespace stonecutter::service {

// The handlers that list a player's own runs and moves.
class History {
 public:
  explicit History(Store& store) : store_(&store) {}

  Task<v1::ListRunsResponse> list_runs(const Caller& caller, const v1::ListRunsRequest& request);
  Task<v1::ListMovesResponse> list_moves(const Caller& caller, const v1::ListMovesRequest& request);

 private:
  Task<RunRecord> own_run(ProgressKey key, const std::string& run_id);

  Store* store_;
};

}  // namespace stonecutter::service
