#include "store/sqlite/gathering_vfs.h"

#include <cstring>
#include <map>
#include <mutex>
#include <new>
#include <string>
#include <utility>

#include <sqlite3.h>

namespace stonecutter::store {
namespace {

// SQLite's own VFS takes less than 128 KiB at a time.
constexpr int kMostGathered = 120 << 10;

// SQLite allocates it, with room for the real file right behind.
struct Wal {
  sqlite3_file base;
  char* gathered;
  int size;
  sqlite3_int64 offset;
  bool may_gather;

  static Wal& of(sqlite3_file* file) { return *reinterpret_cast<Wal*>(file); }
  sqlite3_file* real() { return reinterpret_cast<sqlite3_file*>(this + 1); }

  // What cannot be written is dropped, and its transaction fails.
  int flush() {
    if (size == 0) return SQLITE_OK;
    return real()->pMethods->xWrite(real(), gathered, std::exchange(size, 0), offset);
  }
};

int gather(sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
  Wal& wal = Wal::of(file);
  if (offset != wal.offset + wal.size || wal.size + size > kMostGathered) {
    if (const int result = wal.flush(); result != SQLITE_OK) return result;
    wal.offset = offset;
  }
  // It fits, since no page is larger than 64 KiB.
  std::memcpy(wal.gathered + wal.size, bytes, static_cast<std::size_t>(size));
  wal.size += size;
  return wal.may_gather ? SQLITE_OK : wal.flush();
}

template <auto Method>
int passed_on(sqlite3_file* file, auto... arguments) {
  sqlite3_file* real = Wal::of(file).real();
  return (real->pMethods->*Method)(real, arguments...);
}

template <auto Method>
int after_flush(sqlite3_file* file, auto... arguments) {
  const int result = Wal::of(file).flush();
  return result == SQLITE_OK ? passed_on<Method>(file, arguments...) : result;
}

// Whatever is still gathered was rolled back.
int close_wal(sqlite3_file* file) {
  sqlite3_free(Wal::of(file).gathered);
  return passed_on<&sqlite3_io_methods::xClose>(file);
}

using Io = sqlite3_io_methods;
constexpr Io kWalMethods{1,
                         close_wal,
                         after_flush<&Io::xRead>,
                         gather,
                         after_flush<&Io::xTruncate>,
                         after_flush<&Io::xSync>,
                         after_flush<&Io::xFileSize>,
                         passed_on<&Io::xLock>,
                         passed_on<&Io::xUnlock>,
                         passed_on<&Io::xCheckReservedLock>,
                         passed_on<&Io::xFileControl>,
                         passed_on<&Io::xSectorSize>,
                         passed_on<&Io::xDeviceCharacteristics>};

struct GatheringVfs : sqlite3_vfs {
  sqlite3_vfs* real;
  std::string name;
};

int open_file(sqlite3_vfs* vfs, const char* path, sqlite3_file* file, int flags, int* granted) {
  sqlite3_vfs* real = static_cast<GatheringVfs*>(vfs)->real;
  if ((flags & SQLITE_OPEN_WAL) == 0) return real->xOpen(real, path, file, flags, granted);
  Wal& wal = *new (file) Wal{.gathered = static_cast<char*>(sqlite3_malloc(kMostGathered))};
  const int result =
      wal.gathered == nullptr ? SQLITE_NOMEM : real->xOpen(real, path, wal.real(), flags, granted);
  if (result == SQLITE_OK) {
    file->pMethods = &kWalMethods;
    // Otherwise SQLite ends a commit with padding that it does not sync, but that readers need.
    wal.may_gather =
        (passed_on<&Io::xDeviceCharacteristics>(file) & SQLITE_IOCAP_POWERSAFE_OVERWRITE) != 0;
  } else {
    sqlite3_free(wal.gathered);
  }
  return result;
}

}  // namespace

// One for each default that there has been: tests put a faulty disk in its place.
const char* gathering_vfs() {
  static std::mutex mutex;
  static std::map<sqlite3_vfs*, GatheringVfs> made;
  const std::scoped_lock lock(mutex);
  sqlite3_vfs* real = sqlite3_vfs_find(nullptr);
  const auto [place, is_new] =
      made.try_emplace(real, GatheringVfs{*real, real, std::string("gathering-") + real->zName});
  GatheringVfs& vfs = place->second;
  if (is_new) {
    vfs.zName = vfs.name.c_str();
    vfs.szOsFile += static_cast<int>(sizeof(Wal));
    vfs.xOpen = open_file;
    sqlite3_vfs_register(&vfs, 0);
  }
  return vfs.zName;
}

}  // namespace stonecutter::store
