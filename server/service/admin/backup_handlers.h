#pragma once

#include "service/api/api.h"
#include "service/ports/store_upkeep.h"
#include "service/support/worker_pool.h"
#include "service/views/handler_context.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handler that sends an operator a copy of the store.
class BackupHandlers {
 public:
  BackupHandlers(const HandlerContext& context, StoreUpkeep& store)
      : context_(context), store_(&store) {}

  Task<> back_up(const Caller& caller, const v1::BackupRequest& request, const Send& send);

 private:
  HandlerContext context_;
  StoreUpkeep* store_;
  std::atomic<int> free_permits_ = 1;
  WorkerPool reader_{1, 1, WorkerPool::Priority::kNormal};
};

}  // namespace stonecutter::service
