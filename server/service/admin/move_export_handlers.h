#pragma once

#include "service/admin/move_cursor.h"
#include "service/api/authorizer.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/move_export.pb.h"

namespace stonecutter::service {

// The handler that copies everyone's moves out. It only reads, so a move pays nothing for it.
class MoveExportHandlers {
 public:
  MoveExportHandlers(const HandlerContext& context, MoveLogStore& store)
      : context_(context), store_(&store) {}

  Task<v1::ExportMovesResponse> export_moves(const Caller& caller,
                                             const v1::ExportMovesRequest& request);

 private:
  [[nodiscard]] v1::ExportedMove exported(const LoggedMove& logged, const MoveCursor& cursor) const;

  HandlerContext context_;
  MoveLogStore* store_;
};

}  // namespace stonecutter::service
