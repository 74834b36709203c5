#pragma once

#include <memory>

#include "net/event_loops.h"

namespace grpc {
class ServerCompletionQueue;
}  // namespace grpc

namespace stonecutter::net {

// A thread that serves one of gRPC's completion queues, and runs the handlers of its calls between
// the events. Handing each call to one of the site's loops and back would cost more than a move.
class QueueThread {
 public:
  // What every tag on the queue must point to.
  class Event {
   public:
    virtual ~Event() = default;
    virtual void happen(bool ok) = 0;
  };

  // `home` keeps the time for its tasks, and takes over those that outlast the queue. It must be
  // joined before this is destroyed.
  QueueThread(std::unique_ptr<grpc::ServerCompletionQueue> queue, const Executor& home);
  ~QueueThread();

  [[nodiscard]] grpc::ServerCompletionQueue* queue() const;
  [[nodiscard]] const Executor& executor() const;

  // Call it once the server has shut down.
  void stop();

 private:
  class Worker;

  std::unique_ptr<Worker> worker_;
};

}  // namespace stonecutter::net
