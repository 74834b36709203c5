#pragma once

#include "service/api/authorizer.h"
#include "service/boards/loaded_boards.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/leaderboard_service.pb.h"

namespace stonecutter::service {

// The handlers that list boards and their entries.
class LeaderboardHandlers {
 public:
  LeaderboardHandlers(const HandlerContext& context, BoardStore& store, LoadedBoards& boards)
      : context_(context), store_(&store), boards_(&boards) {}

  Task<v1::ListBoardsResponse> list_boards(const Caller& caller,
                                           const v1::ListBoardsRequest& request);
  Task<v1::ListEntriesResponse> list_entries(const Caller& caller,
                                             const v1::ListEntriesRequest& request);

 private:
  HandlerContext context_;
  BoardStore* store_;
  LoadedBoards* boards_;
};

}  // namespace stonecutter::service
