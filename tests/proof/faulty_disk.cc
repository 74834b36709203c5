#include "proof/faulty_disk.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include <sqlite3.h>

#include "support/temp_folder.h"

namespace stonecutter::test {
namespace {

using Fault = FaultyDisk::Fault;

constexpr std::size_t kSector = 512;

// With no bytes, the file is cut to `offset`.
struct Change {
  std::size_t offset;
  std::string bytes;
};

struct Image {
  std::string synced;
  std::vector<Change> unsynced;

  void apply(const Change& change) {
    if (change.bytes.empty() || synced.size() < change.offset + change.bytes.size())
      synced.resize(change.offset + change.bytes.size());
    synced.replace(change.offset, change.bytes.size(), change.bytes);
  }
};

struct OpenFile {
  std::string path;
  const sqlite3_io_methods* real;
  sqlite3_io_methods faulty;
};

struct DiskState {
  std::mutex mutex;
  std::condition_variable changed;
  sqlite3_vfs* real = nullptr;
  sqlite3_vfs faulty{};
  Fault fault = Fault::kNone;
  int syncs_held = 0;
  bool cut_asked = false;
  bool off = false;
  std::map<std::string, Image> images;
  std::map<sqlite3_file*, OpenFile> files;
};

DiskState& disk() {
  static DiskState the_disk;
  return the_disk;
}

int read_file(sqlite3_file* file, void* bytes, int size, sqlite3_int64 offset) {
  const std::scoped_lock lock(disk().mutex);
  if (disk().fault == Fault::kReadErrors) return SQLITE_IOERR_READ;
  return disk().files.at(file).real->xRead(file, bytes, size, offset);
}

int write_file(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
  const std::scoped_lock lock(disk().mutex);
  if (disk().fault == Fault::kFull) return SQLITE_FULL;
  if (disk().off || disk().fault == Fault::kWriteErrors) return SQLITE_IOERR_WRITE;
  const OpenFile& own = disk().files.at(file);
  const std::string_view all(static_cast<const char*>(bytes), static_cast<std::size_t>(size));
  for (std::size_t at = 0; at < all.size(); at += kSector)
    disk().images[own.path].unsynced.push_back(
        {static_cast<std::size_t>(offset) + at, std::string(all.substr(at, kSector))});
  return own.real->xWrite(file, bytes, size, offset);
}

int truncate_file(sqlite3_file* file, sqlite3_int64 size) {
  const std::scoped_lock lock(disk().mutex);
  if (disk().off) return SQLITE_IOERR_TRUNCATE;
  const OpenFile& own = disk().files.at(file);
  disk().images[own.path].unsynced.push_back({static_cast<std::size_t>(size), {}});
  return own.real->xTruncate(file, size);
}

int sync_file(sqlite3_file* file, int) {
  std::unique_lock lock(disk().mutex);
  const std::string path = disk().files.at(file).path;
  const auto suffers = [&](Fault anywhere, Fault of_database) {
    return disk().fault == anywhere || (disk().fault == of_database && !path.ends_with("-wal"));
  };
  ++disk().syncs_held;
  disk().changed.wait(lock, [&] { return !suffers(Fault::kStalled, Fault::kDatabaseStalled); });
  --disk().syncs_held;
  if (std::exchange(disk().cut_asked, false)) {
    disk().off = true;
    disk().changed.notify_all();
  }
  if (disk().off) return SQLITE_IOERR_FSYNC;
  if (disk().fault == Fault::kFalseSyncs) return SQLITE_OK;
  Image& image = disk().images[path];
  if (suffers(Fault::kSyncErrors, Fault::kDatabaseSyncErrors)) {
    image.unsynced.clear();
    return SQLITE_IOERR_FSYNC;
  }
  for (const Change& change : std::exchange(image.unsynced, {})) image.apply(change);
  return SQLITE_OK;
}

int open_file(sqlite3_vfs*, const char* path, sqlite3_file* file, int flags, int* flags_out) {
  const int result = disk().real->xOpen(disk().real, path, file, flags, flags_out);
  if (result != SQLITE_OK || (flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_WAL)) == 0) return result;
  const std::scoped_lock lock(disk().mutex);
  disk().images.try_emplace(path);
  OpenFile& own = disk().files[file] = {path, file->pMethods, *file->pMethods};
  own.faulty.xRead = read_file;
  own.faulty.xWrite = write_file;
  own.faulty.xTruncate = truncate_file;
  own.faulty.xSync = sync_file;
  file->pMethods = &own.faulty;
  return SQLITE_OK;
}

int delete_file(sqlite3_vfs*, const char* path, int sync_folder) {
  const std::scoped_lock lock(disk().mutex);
  if (!disk().off) disk().images.erase(path);
  return disk().real->xDelete(disk().real, path, sync_folder);
}

}  // namespace

FaultyDisk::FaultyDisk() {
  disk().real = sqlite3_vfs_find(nullptr);
  disk().faulty = *disk().real;
  disk().faulty.zName = "faulty";
  disk().faulty.xOpen = open_file;
  disk().faulty.xDelete = delete_file;
  sqlite3_vfs_register(&disk().faulty, 1);
}

FaultyDisk::~FaultyDisk() {
  sqlite3_vfs_unregister(&disk().faulty);
  sqlite3_vfs_register(disk().real, 1);
  disk().images.clear();
  set(Fault::kNone);
}

void FaultyDisk::set(Fault fault) {
  const std::scoped_lock lock(disk().mutex);
  disk().fault = fault;
  disk().changed.notify_all();
}

bool FaultyDisk::is_holding_a_sync() {
  const std::scoped_lock lock(disk().mutex);
  return disk().syncs_held > 0;
}

int FaultyDisk::cut_power(levels::Random random, double chance) {
  std::unique_lock lock(disk().mutex);
  disk().cut_asked = true;
  if (!disk().changed.wait_for(lock, std::chrono::minutes(1), [] { return disk().off; }))
    throw std::runtime_error("nothing is being committed");
  int lost = 0;
  for (auto& [path, image] : disk().images) {
    for (const Change& change : std::exchange(image.unsynced, {})) {
      if (random.chance(chance)) {
        image.apply(change);
      } else {
        ++lost;
      }
    }
  }
  return lost;
}

void FaultyDisk::restore_power() {
  const std::scoped_lock lock(disk().mutex);
  for (const auto& [path, image] : disk().images) {
    std::ofstream(path, std::ios::binary) << image.synced;
    std::filesystem::remove(path + "-shm");
  }
  disk().off = false;
  disk().fault = Fault::kNone;
}

}  // namespace stonecutter::test
