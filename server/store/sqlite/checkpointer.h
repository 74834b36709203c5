#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <thread>

#include "store/sqlite/connection.h"
#include "store/sqlite/synced_batches.h"

namespace stonecutter::store {

// Copies the WAL into the database on a thread of its own, while commits go on. Each pass leaves
// what was committed meanwhile, and commits wait only for the last, short one. The WAL then begins
// again.
//
// SQLite before 3.51.3 can lose data if a checkpoint starts just as a commit begins the WAL again.
// A commit does that only when all of the WAL has been copied. So no other connection checkpoints,
// and a pass starts beside commits only while some of the WAL is known not to be.
class Checkpointer {
 public:
  // The writer must outlive this.
  Checkpointer(const std::filesystem::path& file, SqliteConnection& writer);
  ~Checkpointer();

  // The writer holds this for each of its transactions.
  [[nodiscard]] std::unique_lock<std::mutex> take_turn();

  // Copies all of the WAL and cuts it to nothing. False if a reader keeps it for more than a
  // moment.
  bool empty_log() { return copy_all(SqliteConnection::Checkpoint::kTruncate); }

 private:
  void note_commit(int pages_in_log);
  void run(const std::stop_token& stop);
  // False if the disk fails, or a reader holds it back.
  bool copy_all(SqliteConnection::Checkpoint last_pass);

  SqliteConnection* writer_;

  std::mutex copying_;  // For the next two.
  SqliteConnection connection_;
  SyncedBatches batches_;

  std::mutex next_in_line_;
  std::mutex turn_;

  // As of the last commit, or 0 if none has come since a last pass. It changes only in a turn.
  std::atomic<int> pages_in_log_ = 0;
  std::atomic<int> full_at_ = 0;
  std::mutex waking_;
  std::condition_variable_any filled_;
  std::jthread thread_;
};

}  // namespace stonecutter::store
