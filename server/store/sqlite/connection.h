#pragma once

#include <memory>
#include <unordered_map>

#include "store/sql/sql_connection.h"

struct sqlite3;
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

  SqliteConnection(const std::string& path, Access access);

  [[nodiscard]] const Dialect& dialect() const override;
  int execute(std::string_view sql, Values parameters, const OnRow& on_row) override;
  void execute_many(std::string_view sql, Values parameters, std::size_t width,
                    const OnRow& on_row) override;
  void run_script(const std::string& sql) override;

  // Copies the WAL into the database, as far as readers allow. A failure is left for the next.
  void checkpoint();
  // Copies all of it, and cuts it to nothing. False if a reader keeps it for more than a moment.
  bool empty_log();

  // Replaces this database with the other, as of one moment. It is not synced.
  void copy_from(SqliteConnection& source);

 private:
  struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  sqlite3_stmt* prepared(std::string_view sql);
  void roll_back() override;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  std::unordered_map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>, TextHash,
                     std::equal_to<>>
      statements_;
};

}  // namespace stonecutter::store
