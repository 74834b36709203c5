#include "store/sqlite/backup.h"

#include <algorithm>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "evidence/crypto.h"
#include "evidence/encoding.h"
#include "store/sqlite/folder_lock.h"
#include "store/sqlite/schema.h"

namespace stonecutter::store {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSealStart = "\nStonecutter backup 1, SHA-256 ";
constexpr std::size_t kSealSize = kSealStart.size() + 64 + 1;

[[noreturn]] void fail_to(const std::string& action, const fs::path& file) {
  throw std::system_error(errno, std::generic_category(), "cannot " + action + " " + file.string());
}

// Opens it with `flags`, and puts it on the disk.
void sync_path(const fs::path& path, int flags) {
  const int descriptor = open(path.c_str(), flags | O_CLOEXEC, 0600);
  if (descriptor < 0) fail_to("write", path);
  const bool synced = fsync(descriptor) == 0;
  close(descriptor);
  if (!synced) fail_to("write", path);
}

// Of the next `size` bytes.
std::string seal_of(std::istream& file, std::uintmax_t size) {
  evidence::Sha256 digest;
  for (std::string block; size > 0; size -= block.size()) {
    block.resize(std::min<std::uintmax_t>(size, 1 << 20));
    file.read(block.data(), std::ssize(block));
    digest.add(block);
  }
  return std::string(kSealStart) + evidence::to_hex(digest.finish()) + "\n";
}

}  // namespace

DraftFile::DraftFile(fs::path target)
    : target_(std::move(target)), draft_(target_.string() + ".part") {
  unlink(draft_.c_str());
  sync_path(draft_, O_WRONLY | O_CREAT | O_EXCL);
}

DraftFile::~DraftFile() { unlink(draft_.c_str()); }

void DraftFile::publish() {
  sync_path(draft_, O_WRONLY);
  fs::rename(draft_, target_);
  sync_path(fs::absolute(target_).parent_path(), O_RDONLY | O_DIRECTORY);
}

void write_backup(SqliteConnection& database, const fs::path& file) {
  SqliteConnection(file, SqliteConnection::Access::kWrite).copy_from(database);
  std::ifstream copy(file, std::ios::binary);
  const std::string seal = seal_of(copy, fs::file_size(file));
  if (!copy || !(std::ofstream(file, std::ios::binary | std::ios::app) << seal << std::flush))
    fail_to("write", file);
}

std::uintmax_t check_seal(const fs::path& file) {
  std::ifstream bytes(file, std::ios::binary);
  if (!bytes || !fs::is_regular_file(file)) fail_to("read", file);
  const std::uintmax_t size = std::max<std::uintmax_t>(fs::file_size(file), kSealSize) - kSealSize;
  const std::string expected = seal_of(bytes, size);
  std::string seal(kSealSize, '\0');
  bytes.read(seal.data(), kSealSize);
  if (!seal.starts_with(kSealStart))
    throw std::runtime_error(file.string() + " is cut short, or not a Stonecutter backup");
  if (seal != expected)
    throw std::runtime_error(file.string() + " is damaged: it does not match its checksum");
  return size;
}

void restore_backup(const fs::path& file, const fs::path& folder) {
  const std::uintmax_t size = check_seal(file);
  const FolderLock lock(folder);
  const fs::path database = folder / kDatabaseFile;
  if (fs::exists(database) || fs::exists(database.string() + "-wal"))
    throw std::runtime_error(folder.string() +
                             " holds a database already; restore into an empty folder");
  DraftFile draft(database);
  fs::copy_file(file, draft.path(), fs::copy_options::overwrite_existing);
  fs::permissions(draft.path(), fs::perms::owner_read | fs::perms::owner_write);
  fs::resize_file(draft.path(), size);
  if (const auto fault = find_fault(draft.path(), sqlite_migrations().size(), Scrutiny::kThorough))
    throw std::runtime_error(file.string() + " " + *fault);
  draft.publish();
}

}  // namespace stonecutter::store
