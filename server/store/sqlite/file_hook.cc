#include "store/sqlite/file_hook.h"

namespace stonecutter::store {

FileHook::FileHook(sqlite3_file& file)
    : file_(&file), own_methods_(file.pMethods), methods_{*file.pMethods, this} {
  methods_.xRead = [](sqlite3_file* own, void* bytes, int size, sqlite3_int64 offset) {
    const int result = of(own).before_read();
    return result != SQLITE_OK ? result : of(own).own_methods_->xRead(own, bytes, size, offset);
  };
  methods_.xWrite = [](sqlite3_file* own, const void* bytes, int size, sqlite3_int64 offset) {
    return of(own).on_write({static_cast<const char*>(bytes), static_cast<std::size_t>(size)},
                            offset);
  };
  methods_.xSync = [](sqlite3_file* own, int) { return of(own).on_sync(); };
  file.pMethods = &methods_;
}

FileHook::~FileHook() { file_->pMethods = own_methods_; }

int FileHook::write(std::string_view bytes, std::int64_t offset) {
  return own_methods_->xWrite(file_, bytes.data(), static_cast<int>(bytes.size()), offset);
}

// On Linux the kinds of sync are all one.
int FileHook::sync() { return own_methods_->xSync(file_, SQLITE_SYNC_FULL); }

FileHook& FileHook::of(sqlite3_file* file) {
  return *static_cast<const Methods*>(file->pMethods)->hook;
}

}  // namespace stonecutter::store
