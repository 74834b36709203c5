#pragma once

#include <cstdint>
#include <string_view>

#include <sqlite3.h>

namespace stonecutter::store {

// Stands between a connection and one of its open files, which must outlive it. Every result is one
// of SQLite's codes.
class FileHook {
 public:
  FileHook(const FileHook&) = delete;
  FileHook& operator=(const FileHook&) = delete;
  virtual ~FileHook();

 protected:
  explicit FileHook(sqlite3_file& file);

  virtual int before_read() { return SQLITE_OK; }
  virtual int on_write(std::string_view bytes, std::int64_t offset) = 0;
  virtual int on_sync() = 0;

  // These two go to the file itself.
  int write(std::string_view bytes, std::int64_t offset);
  int sync();

 private:
  struct Methods : sqlite3_io_methods {
    FileHook* hook;
  };

  static FileHook& of(sqlite3_file* file);

  sqlite3_file* file_;
  const sqlite3_io_methods* own_methods_;
  Methods methods_;
};

}  // namespace stonecutter::store
