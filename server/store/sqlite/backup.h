#pragma once

#include <filesystem>
#include <istream>
#include <string>

#include "evidence/crypto.h"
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

// Checks a backup as its bytes go by.
class SealCheck {
 public:
  void add(std::string_view bytes);
  // That it was whole and unchanged. Returns the size of its database.
  std::uintmax_t finish(const std::string& name);

 private:
  evidence::Sha256 digest_;
  std::uintmax_t digested_ = 0;
  std::string tail_;  // The last bytes so far, which may be the seal.
};

// Checks all of it, and only then puts it into the folder, which must have no database.
void restore_backup(const std::filesystem::path& file, const std::filesystem::path& folder);
void restore_backup(std::istream& backup, const std::string& name,
                    const std::filesystem::path& folder);

// For whoever holds the folder's lock. Throws if a restore was cut short before it made `database`,
// and otherwise removes the drafts that a killed server left beside it.
void clear_drafts(const std::filesystem::path& database);

}  // namespace stonecutter::store
