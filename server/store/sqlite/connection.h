#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <unordered_map>

#include "store/sql/sql_connection.h"

struct sqlite3;
struct sqlite3_file;  // NOLINT(readability-identifier-naming)
struct sqlite3_stmt;

namespace stonecutter::store {

class SqliteError : public DatabaseError {
 public:
  explicit SqliteError(sqlite3* database);

  // The file is damaged or no database, as opposed to out of reach.
  [[nodiscard]] bool is_damage() const;

 private:
  int code_;
};

// A SqlConnection on a SQLite file. Every failure is a SqliteError.
class SqliteConnection final : public SqlConnection {
 public:
  enum class Access : std::uint8_t {
    kWrite,
    kRead,
    kReadAtRest,  // Nothing else has the file open and there is no WAL, so none is created.
  };

  enum class Checkpoint : std::uint8_t {
    kBesideCommits,  // As far as readers allow.
    kRestart,        // All of it, so that the next commit begins the WAL again.
    kTruncate,       // And it is cut to nothing.
  };

  struct LogSize {
    int pages = 0;
    int copied = 0;
  };

  SqliteConnection(const std::string& path, Access access);

  [[nodiscard]] const Dialect& dialect() const override;
  int execute(std::string_view sql, Values parameters, const OnRow& on_row) override;
  void execute_many(std::string_view sql, Values parameters, std::size_t width,
                    const OnRow& on_row) override;
  void run_script(const std::string& sql) override;

  // How long it waits for a lock.
  void set_patience(std::chrono::milliseconds longest);

  // Copies the WAL into the database. Nothing if it failed.
  std::optional<LogSize> checkpoint(Checkpoint kind);
  // This connection then starts none after a commit, but says how many pages the WAL has.
  void instead_of_checkpoints(std::function<void(int)> on_commit);
  // Closing the last connection would copy the rest of the WAL, and delete it.
  void keep_log_on_close();

  sqlite3_file& database_file();
  // It is open from the first read on.
  sqlite3_file& log_file();
  std::int64_t pages_in_file();

  // Replaces this database with the other, as of one moment. It is not synced.
  void copy_from(SqliteConnection& source);

 private:
  // Statements are long, and seldom have both one length and one ending.
  struct TextHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view sql) const {
      constexpr std::size_t kEnding = 16;
      return sql.size() +
             std::hash<std::string_view>()(sql.substr(sql.size() - std::min(kEnding, sql.size())));
    }
  };

  sqlite3_stmt* prepared(std::string_view sql);
  void roll_back() override;
  sqlite3_file& file(int which);

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  std::unordered_map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, TextHash,
                     std::equal_to<>>
      statements_;
  std::unique_ptr<std::function<void(int)>> on_commit_;  // SQLite keeps its address.
};

}  // namespace stonecutter::store
