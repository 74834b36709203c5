#include "store/sqlite/folder_lock.h"

#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace stonecutter::store {
namespace {

[[noreturn]] void fail(const std::filesystem::path& folder, std::error_code error) {
  throw std::system_error(error, "cannot use the data folder " + folder.string());
}

int open_lock_file(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  }
  if (error) fail(folder, error);
  const int descriptor = open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (descriptor < 0) fail(folder, {errno, std::generic_category()});
  return descriptor;
}

}  // namespace

FolderLock::FolderLock(const std::filesystem::path& folder) : descriptor_(open_lock_file(folder)) {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const std::error_code error(errno, std::generic_category());
  close(descriptor_);
  if (error != std::errc::operation_would_block) fail(folder, error);
  throw std::runtime_error(
      "the data folder " + folder.string() +
      " is locked by another server; stop that one or choose another --data-dir");
}

FolderLock::~FolderLock() { close(descriptor_); }

}  // namespace stonecutter::store
