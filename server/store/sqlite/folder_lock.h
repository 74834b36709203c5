#pragma once

#include <filesystem>

namespace stonecutter::store {

// Creates the data folder if need be and keeps other servers out of it: two processes that write
// and checkpoint one WAL can corrupt it. The system lets go of the lock however the process ends.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace stonecutter::store
