#pragma once

#include <string>

#include "store/sqlite/file_hook.h"

namespace stonecutter::store {

// SQLite adds each page to its WAL with two system calls. This makes one of many. Nothing is held
// back past a sync, and with `synchronous = FULL` no other connection sees a commit before that.
class GatheredWrites final : FileHook {
 public:
  explicit GatheredWrites(sqlite3_file& wal) : FileHook(wal) {}

  // Call it before each transaction, since one that failed may have left some.
  void forget() { bytes_.clear(); }

 private:
  int before_read() override { return flush(); }

  int on_write(std::string_view bytes, std::int64_t offset) override {
    // SQLite's files take less than 128 KiB at once.
    constexpr std::size_t kMostAtOnce = 124 << 10;
    if (offset != start_ + std::ssize(bytes_) || bytes_.size() + bytes.size() > kMostAtOnce) {
      if (const int result = flush(); result != SQLITE_OK) return result;
      start_ = offset;
    }
    bytes_ += bytes;
    return SQLITE_OK;
  }

  int on_sync() override {
    const int result = flush();
    return result != SQLITE_OK ? result : sync();
  }

  int flush() {
    const int result = bytes_.empty() ? SQLITE_OK : write(bytes_, start_);
    if (result == SQLITE_OK) forget();
    return result;
  }

  std::string bytes_;
  std::int64_t start_ = 0;
};

}  // namespace stonecutter::store
