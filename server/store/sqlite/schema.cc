#include "store/sqlite/schema.h"

#include <algorithm>
#include <fstream>

#include <fmt/core.h>

#include "store/sqlite/backup.h"
#include "telemetry/log.h"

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

std::string damaged(std::string how) {
  std::ranges::replace(how, '\n', ' ');
  return fmt::format("is damaged ({}): restore a backup", how);
}

std::optional<std::string> inspect(const fs::path& file, std::size_t newest, Scrutiny scrutiny) {
  const std::uintmax_t size = fs::file_size(file);
  if (size % kSmallestPage != 0) return damaged("it is cut short, or not a database");
  const bool has_wal = fs::exists(file.string() + "-wal");
  if (size == 0 && has_wal) return damaged("it is empty, though its WAL is there");
  SqliteConnection database(
      file, has_wal ? SqliteConnection::Access::kRead : SqliteConnection::Access::kReadAtRest);
  const auto version = database.value<std::size_t>("PRAGMA user_version");
  if (version == 0 && database.value<int>("SELECT count(*) FROM sqlite_schema") == 0)
    return std::nullopt;
  if (database.value<int>("PRAGMA application_id") != kApplicationId)
    return "is not a Stonecutter database: choose another --data-dir";
  if (version > newest) {
    return fmt::format(
        "is from a newer Stonecutter (schema {}, and this build knows {}): upgrade this server",
        version, newest);
  }
  const char* quick =
      size <= kLargestCheckedWhole ? "PRAGMA quick_check(1)" : "PRAGMA quick_check(levels)";
  const auto verdict = database.value<std::string>(
      scrutiny == Scrutiny::kQuick ? quick : "PRAGMA integrity_check(1)");
  return verdict == "ok" ? std::nullopt : std::optional(damaged(verdict));
}

void back_up_before_migrating(SqliteConnection& database, const fs::path& file,
                              std::size_t newest) {
  const auto version = database.value<std::size_t>("PRAGMA user_version");
  if (version == 0 || version == newest) return;
  const fs::path target = file.parent_path() / fmt::format("schema-{}.backup", version);
  DraftFile draft(target);
  write_backup(database, draft.path());
  draft.publish();
  telemetry::log_info(
      fmt::format("migrating to schema {}; the data as it was is in {}", newest, target.string()));
}

void migrate(SqliteConnection& database, std::span<const char* const> migrations) {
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

std::optional<std::string> find_fault(const fs::path& file, std::size_t newest, Scrutiny scrutiny) {
  try {
    return inspect(file, newest, scrutiny);
  } catch (const SqliteError& error) {
    if (error.is_damage()) return damaged(error.what());
    throw;
  }
}

SqliteConnection open_database(const fs::path& file, std::span<const char* const> migrations) {
  clear_drafts(file);
  try {
    if (fs::exists(file)) {
      if (const auto fault = find_fault(file, migrations.size(), Scrutiny::kQuick))
        refuse(file, *fault);
    } else if (std::ofstream(file)) {
      // It will hold the keys. SQLite gives the WAL the same permissions.
      fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write);
    }
    SqliteConnection database(file, SqliteConnection::Access::kWrite);
    if (database.value<std::string>("PRAGMA journal_mode = WAL") != "wal") {
      refuse(file, "is on a file system that cannot hold a WAL: use a local disk");
    }
    // Only FULL keeps a commit through a power cut. A WAL that a long reader has let grow is cut
    // back.
    database.run_script(R"(
        PRAGMA synchronous = FULL;
        PRAGMA foreign_keys = ON;
        PRAGMA secure_delete = ON;
        PRAGMA temp_store = MEMORY;
        PRAGMA journal_size_limit = 268435456)");
    back_up_before_migrating(database, file, migrations.size());
    migrate(database, migrations);
    return database;
  } catch (const SqliteError& error) {
    if (error.is_damage()) refuse(file, damaged(error.what()));
    throw std::runtime_error(fmt::format("cannot open {}: {}", file.string(), error.what()));
  }
}

}  // namespace stonecutter::store
