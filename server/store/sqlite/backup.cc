#include "store/sqlite/backup.h"

#include <algorithm>
#include <fstream>
#include <regex>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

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

void sync_folder_of(const fs::path& file) {
  sync_path(fs::absolute(file).parent_path(), O_RDONLY | O_DIRECTORY);
}

fs::path draft_of(const fs::path& target) { return target.string() + ".part"; }

void for_each_block(std::istream& file, const std::string& name, const auto& take) {
  std::string block(std::size_t{1} << 20, '\0');
  while (file.read(block.data(), std::ssize(block)).gcount() > 0)
    take(std::string_view(block.data(), static_cast<std::size_t>(file.gcount())));
  if (file.bad() || !file.eof()) fail_to("read", name);
}

std::string seal_of(evidence::Sha256& digest) {
  return std::string(kSealStart) + evidence::to_hex(digest.finish()) + "\n";
}

void unpack(std::istream& backup, const std::string& name, const fs::path& database) {
  // It comes before the first byte is read, since it is also the sign of an unfinished restore.
  DraftFile draft(database);
  sync_folder_of(draft.path());
  SealCheck seal;
  std::ofstream out(draft.path(), std::ios::binary);
  for_each_block(backup, name, [&](std::string_view block) {
    seal.add(block);
    if (!(out << block << std::flush)) fail_to("write", draft.path());
  });
  fs::resize_file(draft.path(), seal.finish(name));
  if (const auto fault = find_fault(draft.path(), sqlite_migrations().size(), Scrutiny::kThorough))
    throw std::runtime_error(name + " " + *fault);
  draft.publish();
}

}  // namespace

DraftFile::DraftFile(fs::path target) : target_(std::move(target)), draft_(draft_of(target_)) {
  unlink(draft_.c_str());
  sync_path(draft_, O_WRONLY | O_CREAT | O_EXCL);
}

DraftFile::~DraftFile() { unlink(draft_.c_str()); }

void DraftFile::publish() {
  sync_path(draft_, O_WRONLY);
  fs::rename(draft_, target_);
  sync_folder_of(target_);
}

void write_backup(SqliteConnection& database, const fs::path& file) {
  SqliteConnection(file, SqliteConnection::Access::kWrite).copy_from(database);
  std::ifstream copy(file, std::ios::binary);
  evidence::Sha256 digest;
  for_each_block(copy, file, [&](std::string_view block) { digest.add(block); });
  if (!(std::ofstream(file, std::ios::binary | std::ios::app) << seal_of(digest) << std::flush))
    fail_to("write", file);
}

void SealCheck::add(std::string_view bytes) {
  tail_ += bytes;
  const std::size_t passed = std::max(tail_.size(), kSealSize) - kSealSize;
  digest_.add(std::string_view(tail_).substr(0, passed));
  digested_ += passed;
  tail_.erase(0, passed);
}

std::uintmax_t SealCheck::finish(const std::string& name) {
  if (!tail_.starts_with(kSealStart))
    throw std::runtime_error(name + " is cut short, or not a Stonecutter backup");
  if (tail_ != seal_of(digest_))
    throw std::runtime_error(name + " is damaged: it does not match its checksum");
  return digested_;
}

void restore_backup(const fs::path& file, const fs::path& folder) {
  std::ifstream backup(file, std::ios::binary);
  if (!backup) fail_to("read", file);
  restore_backup(backup, file, folder);
}

void restore_backup(std::istream& backup, const std::string& name, const fs::path& folder) {
  const FolderLock lock(folder);
  const fs::path database = folder / kDatabaseFile;
  if (fs::exists(database) || fs::exists(database.string() + "-wal"))
    throw std::runtime_error(folder.string() +
                             " holds a database already; restore into an empty folder");
  const bool was_unfinished = fs::exists(draft_of(database));
  try {
    unpack(backup, name, database);
  } catch (const std::exception&) {
    // It still is.
    if (was_unfinished) sync_path(draft_of(database), O_WRONLY | O_CREAT);
    throw;
  }
}

void clear_drafts(const fs::path& database) {
  const fs::path folder = fs::absolute(database).parent_path();
  if (!fs::exists(database) && fs::exists(draft_of(database))) {
    throw std::runtime_error("a restore into " + folder.string() +
                             " did not finish: run stonecutter restore again, or delete " +
                             draft_of(database).string() + " to start with no data");
  }
  // With the files that SQLite keeps beside one while it writes.
  const std::regex draft(
      R"((backup|schema-\d+\.backup|stonecutter\.db)\.part(-journal|-wal|-shm)?)");
  // A draft that stays only takes room, which is no reason not to start.
  std::error_code ignored;
  for (const fs::path& file : fs::directory_iterator(folder, ignored)) {
    if (std::regex_match(file.filename().string(), draft)) fs::remove(file, ignored);
  }
}

}  // namespace stonecutter::store
