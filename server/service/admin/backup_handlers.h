#pragma once

#include "service/api/api.h"
#include "service/ports/store.h"
#include "service/support/worker_pool.h"
#include "stonecutter/v1/admin_service.pb.h"

namespace stonecutter::service {

// The handler that sends an operator a copy of the store.
class BackupHandlers {
 public:
  BackupHandlers(Store& store, const Clock& clock) : store_(&store), clock_(&clock) {}

  Task<> back_up(const Caller& caller, const v1::BackupRequest& request, const Send& send);

 private:
  Store* store_;
  const Clock* clock_;
  std::atomic<int> room_ = 1;
  WorkerPool reader_{1, 1, WorkerPool::Priority::kNormal};
};

}  // namespace stonecutter::service
