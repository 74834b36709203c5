#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "context.h"
#include "stonecutter/pending.h"

namespace stonecutter::sdk {

// Runs tasks on threads of its own, one after another, and keeps their callbacks for `poll`. The
// game's functions are neither run nor destroyed on those threads, nor under the lock.
class Dispatcher {
 public:
  static constexpr std::size_t kMostCalls = 256;
  static constexpr std::size_t kMostLasting = 8;
  // A stream waits for `poll` while so many callbacks are due.
  static constexpr std::size_t kMostDue = 64;

  Dispatcher(Authenticator& authenticator, Outbox& outbox)
      : authenticator_(&authenticator), outbox_(&outbox) {}

  // For a job that blocks its caller.
  Context context_here(const CallOptions& call_options);
  Ticket start(std::unique_ptr<Task> task, const CallOptions& call_options);
  std::size_t poll();
  void cancel_all();
  // For good. It must be called before the destructor.
  void close();

 private:
  struct Entry {
    std::unique_ptr<Task> task;
    std::stop_source stop;
    Context context;
    bool signs_in = false;
    bool aside = false;
  };
  struct Due {
    std::shared_ptr<Entry> entry;
    std::function<void()> callback;  // Null for the report, which comes last.
  };

  // These three need the lock.
  Context context_for(const std::shared_ptr<Account>& account);
  [[nodiscard]] std::shared_ptr<Account> account_ahead() const;
  void wake();

  void follow_up(const std::shared_ptr<Account>& account, Job<void> job);
  void work();
  void deliver(const std::shared_ptr<Entry>& entry, std::function<void()> callback);
  Result<void> step_aside(Entry& entry);

  Authenticator* authenticator_;
  Outbox* outbox_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::stop_source blocking_;
  std::set<std::shared_ptr<Entry>> unreported_;
  std::deque<std::shared_ptr<Entry>> queue_;
  std::deque<Due> due_;
  // A task is running that the queue must wait for.
  bool busy_ = false;
  std::size_t aside_ = 0;
  bool closed_ = false;
  std::vector<std::thread> threads_;
};

// What a Client and its async() share.
struct Core {
  explicit Core(Channel channel) : authenticator(std::move(channel), outbox) {}

  Outbox outbox;
  Authenticator authenticator;
  Dispatcher dispatcher{authenticator, outbox};
};

}  // namespace stonecutter::sdk
