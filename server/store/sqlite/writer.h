#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <span>
#include <thread>

#include "service/ports/store.h"
#include "store/sqlite/connection.h"

namespace stonecutter::store {

// The one thread that writes and checkpoints. Commits that arrive while it waits for the disk go
// into the next transaction together and share its fsync; each still holds or fails alone.
class Writer {
 public:
  explicit Writer(Connection database);
  // Finishes what is queued.
  ~Writer();

  service::Task<bool> commit(std::vector<service::Write> writes);

 private:
  struct Pending {
    std::vector<service::Write> writes;
    service::Resume resume;
    bool held = false;
    std::exception_ptr failure;
  };

  // Waits for work. Empty once it is time to stop.
  std::vector<Pending*> take_group();
  void commit_group(std::span<Pending* const> group);
  bool apply_or_undo(const std::vector<service::Write>& commit);

  Connection database_;
  std::atomic<int> room_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Pending*> queue_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace stonecutter::store
