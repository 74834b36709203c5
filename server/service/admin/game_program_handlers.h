#pragma once

#include "service/api/authorizer.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/game_program.pb.h"

namespace stonecutter::service {

// The handler that tells operators how the games' programs are doing.
class GameProgramHandlers {
 public:
  explicit GameProgramHandlers(const HandlerContext& context)
      : context_(context), started_(context.clock.now()) {}

  Task<v1::ListGameProgramsResponse> list(const Caller& caller,
                                          const v1::ListGameProgramsRequest& request);

 private:
  HandlerContext context_;
  Time started_;
};

}  // namespace stonecutter::service
