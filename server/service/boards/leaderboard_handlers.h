#pragma once

#include "service/api/authorizer.h"
#include "service/boards/loaded_boards.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/leaderboard_service.pb.h"

namespace stonecutter::service {

// The handlers that list boards and their entries.
class Leaderboards {
 public:
  Leaderboards(const Shared& shared, Rankings& rankings) : shared_(shared), rankings_(&rankings) {}

  Task<v1::ListBoardsResponse> list_boards(const Caller& caller,
                                           const v1::ListBoardsRequest& request);
  Task<v1::ListEntriesResponse> list_entries(const Caller& caller,
                                             const v1::ListEntriesRequest& request);

 private:
  Shared shared_;
  Rankings* rankings_;
};

}  // namespace stonecutter::service
