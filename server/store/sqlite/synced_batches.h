#pragma once

#include <string>
#include <vector>

#include "store/sqlite/file_hook.h"

namespace stonecutter::store {

// Syncs the pages that a checkpoint writes, a few at a time, so that a commit's sync never queues
// at the disk behind thousands.
class SyncedBatches final : FileHook {
 public:
  explicit SyncedBatches(sqlite3_file& database) : FileHook(database) {}

  // Whether every page so far is on the disk. SQLite does not sync a checkpoint that leaves some of
  // the WAL, yet it will not copy those pages again.
  [[nodiscard]] bool settle() { return batch_.empty() || on_sync() == SQLITE_OK; }

 private:
  struct Page {
    std::string bytes;
    std::int64_t offset;
  };

  int on_write(std::string_view bytes, std::int64_t offset) override {
    // With a quarter of this, the copying of a large database hardly gains on its commits.
    constexpr std::size_t kPagesInBatch = 128;
    if (const int result = write(bytes, offset); result != SQLITE_OK) return result;
    batch_.push_back({std::string(bytes), offset});
    return batch_.size() < kPagesInBatch ? SQLITE_OK : on_sync();
  }

  // After a failed sync Linux takes the pages for written, so only writing them again saves them.
  int on_sync() override {
    for (std::size_t i = 0; sync_failed_ && i < batch_.size(); ++i) {
      if (const int result = write(batch_[i].bytes, batch_[i].offset); result != SQLITE_OK)
        return result;
    }
    const int result = sync();
    sync_failed_ = result != SQLITE_OK;
    if (!sync_failed_) batch_.clear();
    return result;
  }

  std::vector<Page> batch_;
  bool sync_failed_ = false;
};

}  // namespace stonecutter::store
