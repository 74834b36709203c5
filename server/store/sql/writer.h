#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "service/support/fair_queue.h"
#include "store/sql/backend.h"

namespace stonecutter::store {

// The one thread that writes. Commits that arrive while it waits for the disk go into the next
// transaction together and share its fsync; each still holds or fails alone.
class Writer {
 public:
  explicit Writer(Backend& backend);
  // Finishes what is queued.
  ~Writer();

  // As Store's.
  service::Task<bool> commit(std::vector<service::Write> writes, service::Source source);

  [[nodiscard]] bool is_working() const { return working_; }

 private:
  struct Pending : Backend::Commit {
    service::Resume resume;
    std::chrono::steady_clock::time_point queued = std::chrono::steady_clock::now();
  };

  // With the lock held.
  [[nodiscard]] bool is_full() const;
  void run();
  void commit_group(const std::vector<Pending*>& group);

  Backend* backend_;

  std::atomic<bool> working_ = true;
  std::atomic<std::chrono::steady_clock::duration> last_group_time_;
  std::mutex mutex_;
  std::condition_variable changed_;
  service::FairQueue<Pending*> queue_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace stonecutter::store
