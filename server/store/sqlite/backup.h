#pragma once

#include <filesystem>

#include "store/sqlite/connection.h"

// A backup is a SQLite database followed by one line that holds its SHA-256. Each function throws
// one line for the operator.
namespace stonecutter::store {

// A file that is written under another name, readable by its owner alone, and takes its own only
// once it is whole and on the disk.
class DraftFile {
 public:
  explicit DraftFile(std::filesystem::path target);
  // Removes it, unless it has been published.
  ~DraftFile();
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return draft_; }
  void publish();

 private:
  std::filesystem::path target_;
  std::filesystem::path draft_;
};

// As of one moment. Others may go on writing.
void write_backup(SqliteConnection& database, const std::filesystem::path& file);

// That it is whole and unchanged. Returns the size of its database.
std::uintmax_t check_seal(const std::filesystem::path& file);

// Checks all of it, and only then puts it into the folder, which must have no database.
void restore_backup(const std::filesystem::path& file, const std::filesystem::path& folder);

}  // namespace stonecutter::store
