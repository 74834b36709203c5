#pragma once

#include <atomic>
#include <memory>

#include "net/event_loops.h"

namespace grpc {
class ServerCompletionQueue;
}  // namespace grpc

namespace stonecutter::net {

// A thread that serves one of gRPC's completion queues, and runs the handlers of its calls between
// the events. Handing each call to one of the server's loops and back would cost more than a move.
class QueueThread {
 public:
  // What every tag on the queue must point to.
  class Event {
   public:
    virtual ~Event() = default;
    virtual void happen(bool ok) = 0;
  };

  // Keeps the queue open. gRPC aborts if anything is asked of it on one that has been shut.
  class User {
   public:
    explicit User(QueueThread& thread) : users_(&thread.users_) { ++*users_; }
    User(const User&) = delete;
    User& operator=(const User&) = delete;
    // On the queue's thread, which then looks whether it may stop.
    ~User() { --*users_; }

   private:
    std::atomic<int>* users_;
  };

  // `home` keeps the time for its tasks, and takes over any that a call left running when the queue
  // is shut. It must be joined before this is destroyed.
  QueueThread(std::unique_ptr<grpc::ServerCompletionQueue> queue, const Executor& home);
  ~QueueThread();

  [[nodiscard]] grpc::ServerCompletionQueue* queue() const;
  [[nodiscard]] const Executor& executor() const;

  // Call it once the server has shut down. It waits for the last user, since the server does not
  // wait for a call whose client has gone.
  void stop();

 private:
  class Worker;

  std::atomic<int> users_ = 0;
  std::unique_ptr<Worker> worker_;
};

}  // namespace stonecutter::net
