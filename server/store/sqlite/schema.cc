#include "store/sqlite/schema.h"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

namespace stonecutter::store {
namespace {

namespace fs = std::filesystem;

constexpr int kApplicationId = 0x5374'6e63;  // "Stnc"
constexpr std::uintmax_t kSmallestPage = 512;
// Checking reads every page, so past this size it would hold up the start.
constexpr std::uintmax_t kLargestCheckedWhole = std::uintmax_t{1} << 30;

[[noreturn]] void refuse(const fs::path& file, const std::string& why) {
  throw std::runtime_error(fmt::format("{} {}; it was left untouched", file.string(), why));
}

[[noreturn]] void refuse_as_damaged(const fs::path& file, std::string how) {
  std::ranges::replace(how, '\n', ' ');
  refuse(file, fmt::format("is damaged ({}): restore a backup", how));
}

void inspect(const fs::path& file, std::size_t newest) {
  const std::uintmax_t size = fs::file_size(file);
  if (size % kSmallestPage != 0) refuse_as_damaged(file, "it is cut short, or not a database");
  const bool has_wal = fs::exists(file.string() + "-wal");
  if (size == 0 && has_wal) refuse_as_damaged(file, "it is empty, though its WAL is there");
  Connection database(file, has_wal ? Connection::Access::kRead : Connection::Access::kReadAtRest);
  const auto version = database.value<std::size_t>("PRAGMA user_version");
  if (version == 0 && database.value<int>("SELECT count(*) FROM sqlite_schema") == 0) return;
  if (database.value<int>("PRAGMA application_id") != kApplicationId) {
    refuse(file, "is not a Stonecutter database: choose another --data-dir");
  }
  if (version > newest) {
    refuse(
        file,
        fmt::format(
            "is from a newer Stonecutter (schema {}, and this build knows {}): upgrade this server",
            version, newest));
  }
  const auto verdict = database.value<std::string>(
      size <= kLargestCheckedWhole ? "PRAGMA quick_check(1)" : "PRAGMA quick_check(levels)");
  if (verdict != "ok") refuse_as_damaged(file, verdict);
}

void migrate(Connection& database, std::span<const char* const> migrations) {
  for (auto version = database.value<std::size_t>("PRAGMA user_version");
       version < migrations.size();) {
    version = database.transaction("BEGIN IMMEDIATE", [&] {
      database.run_script(migrations[version]);
      database.run_script(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                      kApplicationId, version + 1));
      return version + 1;
    });
  }
}

}  // namespace

Connection open_database(const fs::path& file, std::span<const char* const> migrations) {
  try {
    if (fs::exists(file)) {
      inspect(file, migrations.size());
    } else if (std::ofstream(file)) {
      // It will hold the keys. SQLite gives the WAL the same permissions.
      fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    }
    Connection database(file, Connection::Access::kWrite);
    if (database.value<std::string>("PRAGMA journal_mode = WAL") != "wal") {
      refuse(file, "is on a file system that cannot hold a WAL: use a local disk");
    }
    // Only FULL keeps a commit through a power cut. Later checkpoints write each hot page less
    // often.
    database.run_script(R"(
        PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON;
        PRAGMA secure_delete = ON;
        PRAGMA temp_store = MEMORY;
        PRAGMA cache_size = -16384;
        PRAGMA wal_autocheckpoint = 4096;
        PRAGMA journal_size_limit = 33554432)");
    migrate(database, migrations);
    return database;
  } catch (const SqliteError& error) {
    if (error.is_damage()) refuse_as_damaged(file, error.what());
    throw std::runtime_error(fmt::format("cannot open {}: {}", file.string(), error.what()));
  }
}

}  // namespace stonecutter::store
