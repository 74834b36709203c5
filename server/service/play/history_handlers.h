#pragma once

#include "service/api/authorizer.h"
#include "service/api/page.h"
#include "service/support/cache.h"
#include "service/support/keyed_mutex.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/play_service.pb.h"

namespace stonecutter::service {

// The handlers that list a player's own runs and moves.
class HistoryHandlers {
 public:
  HistoryHandlers(const HandlerContext& context, PlayStore& store, std::string issuer);

  Task<v1::ListRunsResponse> list_runs(const Caller& caller, const v1::ListRunsRequest& request);
  Task<v1::ListMovesResponse> list_moves(const Caller& caller, const v1::ListMovesRequest& request);

 private:
  [[nodiscard]] Page page_of(std::string_view list, const ProgressKey& key,
                             const auto& request) const;
  // Adds the runs that follow those in the response, until it has signed a slice of receipts.
  void add_runs(const std::vector<RunRecord>& runs, Time now, v1::ListRunsResponse& response);
  std::string receipt_for(const RunRecord& run, std::size_t& signed_count);
  Task<RunRecord> own_run(ProgressKey key, const std::string& run_id);

  HandlerContext context_;
  PlayStore* store_;
  std::string issuer_;
  // The rest of their calls hold no memory while they wait.
  KeyedMutex one_page_by_player_;
  // Receipts are signed when they are asked for.
  Cache<std::string, std::string> receipts_;  // By the key and the head of the chain.
};

}  // namespace stonecutter::service
